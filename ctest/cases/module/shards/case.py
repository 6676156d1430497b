"""BENCHGATE_SHARD splits a suite, and `benchgate merge` gives back the whole run."""

from harness import Case

case = Case().ready()
case.write("time.txt", "took 100\n")
case.save().passes()
case.ctest().passes()
whole = case.verdicts()
assert len(whole) == 12
FILES = ["1.json", "2.json", "3.json"]


def run_shard(index, **env):
    ran = case.ctest(BENCHGATE_SHARD=f"{index}/3", **env)
    case.write(f"{index}.json", case.report("results.json"))
    return ran


parts = []
for index in [1, 2, 3]:
    run_shard(index, BENCHGATE_HISTORY="history", BENCHGATE_HISTORY_SAVE="main").passes()
    assert [guard["name"] for guard in case.results()["guards"]] == ["ready"]
    parts.append(set(case.verdicts()))
assert all(parts) and sum(map(len, parts)) == 12
assert any({"step:compile/time_ms", "step:link/time_ms", "total/time_ms"} <= part for part in parts)

merged = case.benchgate("merge", "--json", *FILES).passes().json()
assert {name: figure["verdict"] for name, figure in case.figures(merged).items()} == whole
assert "#### Totals" in case.read("bench-results/report.md")
case.benchgate("merge", *FILES[:2]).exits(2).says("missing shard 3/3")

# Shards that were stored one by one are one run in the history.
case.benchgate("report", "history").passes().says("12 ok")
case.ctest(BENCHGATE_HISTORY="history", BENCHGATE_HISTORY_COMPARE="main").passes()
assert case.verdicts() == whole

case.write("time.txt", "took 200\n")
run_shard(2).fails()
case.benchgate("merge", *FILES).exits(1).says(f"{len(parts[1])} regressed")

case.ctest(BENCHGATE_SHARD="4/3").fails().says("BENCHGATE_SHARD")
