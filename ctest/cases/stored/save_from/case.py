"""`benchgate save --from` takes chosen figures of an earlier run into a baseline."""

import json

from harness import Case

case = Case()


def figure(row, value, metric="time_ms", **more):
    return {"suite": "vm", "row": row, "metric": metric, "unit": "ms", "value": value, **more}


def save(figures, *arguments, machine="ci", **more):
    case.write("results.json", json.dumps(
        {"version": 1, "machine": machine, "figures": figures, **more}))
    return case.benchgate("save", "--from", "results.json", "--baseline", "base/vm.txt", *arguments)


def rows():
    lines = [line.split() for line in case.read("base/vm.txt").splitlines() if line[0] != "#"]
    return {line[0]: line[1:] for line in lines[1:]}


save([figure("a", 1), figure("b", 2), figure("x", 3, suite="other")]).passes()
assert rows() == {"a": ["1.000"], "b": ["2.000"]}, rows()

later = [figure("a", 10, verdict="regressed"), figure("b", 20), figure("b", 5, "cpu_ms")]
save(later, "a", "*/cpu_ms").passes().says("saved 2 figures", "kept 1")
assert rows() == {"a": ["10.00", "-"], "b": ["2.000", "5.000"]}, rows()

before = case.read("base/vm.txt")
broken = [figure("a", 7), figure("b", None, verdict="error", note="it crashed")]
guard = {"suite": "vm", "name": "regions", "passed": False, "message": "none compiled"}
save(later, "typo*").exits(2).says("no figure matches 'typo*'")
save(broken).exits(2).says("REFUSING", "it crashed")
save(later, guards=[guard]).exits(2).says("REFUSING", "none compiled")
save(later, problems=[{"name": "merge", "message": "a shard is missing"}]).exits(2).says("a shard")
paired = {"method": "lockstep", "pairs": 9, "estimate": 0}
save([figure("a", 1, paired=paired)]).exits(2).says("REFUSING", "beside a reference")
save(later, "a", machine="laptop").exits(2).says("two machines", "(ci)", "(laptop)")
assert case.read("base/vm.txt") == before

save(broken, "a").passes()
assert rows()["a"] == ["7.000", "-"], rows()
save(later, "--replace", "a", machine="laptop").passes()
assert rows() == {"a": ["10.00"]}, rows()
assert "# machine: laptop" in case.read("base/vm.txt")
