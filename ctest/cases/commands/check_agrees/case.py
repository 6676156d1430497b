"""`check` reaches CTest's verdicts from a run's files, and `save --from` equals a save."""

import json

from harness import Case

case = Case().ready()
reports = case.build / "bench-results"
units = {"tight": "ns", "loose": "ns", "shown": "ns", "rate": "ops/s"}


def work(value):
    case.write("figures.json", json.dumps(
        [{"name": name, "unit": unit, "value": value} for name, unit in units.items()]))


# A first run in CI is red for want of a baseline, and is just what one is made from.
work(100)
case.ctest().fails().says("there is no baseline")
case.benchgate("save", "--from", reports / "results.json", "--baseline", "taken.txt").passes()
case.benchgate("check", "--rows", reports / "results.json", "--baseline", "taken.txt").passes()
case.save().passes()
assert case.read("taken.txt") == case.read("baselines/main.txt")

work(108)
case.ctest().fails()
assert sorted(case.verdicts().values()) == ["improved", "ok", "regressed", "unjudged"]
for rows in ["results.json", "main.txt"]:
    ran = case.benchgate("check", "--rows", reports / rows, "--baseline", "taken.txt", "--json")
    verdicts = {name: f["verdict"] for name, f in case.figures(ran.exits(1).json()).items()}
    assert verdicts == case.verdicts(), verdicts
