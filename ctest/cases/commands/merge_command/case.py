"""`benchgate merge`: one report and one exit status, and never green on a part of the suite."""

import json

from harness import Case

case = Case()


def shard(name, index, verdicts, count=2, guard=True, **more):
    case.write(f"{name}/results.json", json.dumps({
        "version": 1, "machine": "box", "commit": "abc", "shard": {"index": index, "count": count},
        "figures": [{"suite": "main", "row": row, "metric": "time_ms", "verdict": verdict,
                     "value": None if verdict == "gone" else 1}
                    for row, verdict in verdicts.items()],
        "guards": [{"suite": "main", "name": "simd", "passed": guard}], **more}))
    return name


def merge(*shards):
    return case.benchgate("merge", "--out", "all", *shards)


one = shard("one", 1, {"a": "ok", "b": "gone", "old": "gone"})
merge(one, shard("two", 2, {"b": "ok", "old": "gone"}) + "/results.json").passes().says(
    "2 ok, 1 gone, 0 unjudged; 1 guard held")
merged = json.loads(case.read("all/results.json"))
assert "shard" not in merged and (merged["commit"], merged["machine"]) == ("abc", "box")
assert "Benchgate passed" in case.read("all/report.md")

merge(one, shard("two", 2, {"b": "regressed"})).exits(1).says("1 regressed")
merge(one, shard("two", 2, {}, guard=False)).exits(1).says("1 guard failed")
merge(one, shard("two", 2, {"b": "ok"}, machine="other")).passes().says("different kinds")

merge(one).exits(2).says("missing shard 2/2")
assert "missing shard 2/2" in case.read("all/report.md")
merge(one, "lost").exits(2).says("lost", "missing shard 2/2")
merge(one, "two", shard("again", 2, {})).exits(2).says("overlap: both are shard 2/2")
merge(one, shard("two", 2, {"a": "ok"})).exits(2).says("overlap: both measured a/time_ms")
merge(one, shard("two", 2, {}, count=3)).exits(2).says("is not one of 2 shards")
merge(one, shard("two", 2, {}, commit="def")).exits(2).says("differ in their commit: abc, def")
merge(one, shard("two", 2, {}, against="v1")).exits(2).says("reference: the baseline file, v1")
merge(shard("none", 1, {"old": "gone"}), shard("two", 2, {})).exits(2).says("hold no figure")
merge(shard("vast", 1, {}, count=2_000_000_000)).exits(2).says("and 1999999994 more")
case.benchgate("merge", "--out", one, one, "two").exits(2).says("would overwrite")

# Shards must have been judged alike. A file that records no mode is an old one, and matches any.
loose = {"mode": "check", "overrides": {"BENCHGATE_TOLERANCE": "50%"}}
new = shard("new", 2, {"b": "ok"}, dirty=True, yardstick={"compute": 2}, **loose)
merge(shard("run", 1, {}, **{**loose, "mode": "run"}), new).exits(2).says("mode: check, run")
merge(shard("tight", 1, {}, mode="check"), new).exits(2).says(
    "tolerances: BENCHGATE_TOLERANCE=50%, as declared")
merge(one, new).passes()
merged = json.loads(case.read("all/results.json"))
assert {**merged, **loose, "dirty": True, "yardstick": {"compute": 2}} == merged, merged

unsure = shard("unsure", 1, {"a": "unjudged"}, count=1)
merge(unsure).passes().says("inconclusive")
case.benchgate("merge", one, new, BENCHGATE_STRICT="1").passes()
case.benchgate("merge", unsure, BENCHGATE_STRICT="1").exits(2).says("nothing was compared")
case.benchgate("save", "--from", "bench-results/results.json", "--baseline", "b.txt").passes()
