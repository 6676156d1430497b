"""report.html in headless Chromium. The steps are in ctest/web/*.test.js."""

import json
import os
import shutil

import example
import nightly
import review
from harness import CHECKOUT, Case, skip

MARKUP = "</script><!--<script><img src=x onerror=alert(1)><b>{{data}}&amp;\"'"

chromium = os.environ.get("CHROMIUM") or next(
    filter(None, map(shutil.which, ["chromium", "chromium-browser", "google-chrome"])), None)
if not (chromium and shutil.which("node") and shutil.which("npm")):
    skip("this needs Chromium, Node.js and npm")

case = Case()
web = case.source / "web"
shutil.copytree(CHECKOUT / "ctest/web", web, ignore=shutil.ignore_patterns("node_modules"))
if (CHECKOUT / "ctest/web/node_modules/playwright-core").is_dir():
    (web / "node_modules").symlink_to(CHECKOUT / "ctest/web/node_modules")
elif case.run("npm", "ci", "--prefix", web, "--omit=dev", "--no-audit", "--no-fund").status != 0:
    skip("npm could not install playwright-core")


def store(page, name, runs):
    for index, run in enumerate(runs):
        case.write(f"{page}/run{index}.json", json.dumps(run))
    files = [f"{page}/run{index}.json" for index in range(len(runs))]
    case.benchgate("history", "add", f"{page}/history", "--name", name, *files).passes()


def report(page, results):
    case.write(f"{page}/results.json", json.dumps(results))
    case.benchgate("report", f"{page}/results.json", "--history", f"{page}/history").passes()


store("example", "main", example.stored_runs())
report("example", example.latest_run())


def awkward_run(run):
    value = 1 if run < 10 else 2
    marked = {"suite": MARKUP, "unit": MARKUP, "metric": MARKUP, "note": MARKUP, "file": MARKUP}
    return {
        **example.stamp(run), "commit": MARKUP, "machine": MARKUP, "against": MARKUP,
        "figures": [
            example.figure(MARKUP, value, baseline=1, verdict="regressed", samples=[2, 2],
                           comparisons=[{"name": MARKUP, "value": 3}], **marked,
                           causes=[{"function": MARKUP, "file": MARKUP, "line": 1, "change": 1}],
                           stacks=[{"frames": frames, "baseline": cost, "value": 2 * cost}
                                   for frames, cost in [([MARKUP, "__proto__", ""], 1), ([], 1),
                                                        (["idle"], 0), (["negative"], -1)]]),
            example.figure("zero", 0, baseline=0, samples=[0], causes=[],
                           stacks=[{"frames": ["idle"], "baseline": 0, "value": 0}]),
            example.figure("from zero", value - 1, baseline=0, tolerance=0),
            example.figure("negative", -value, baseline=-1, samples=[-3, -1], better="higher"),
            example.figure("huge", 1e300, baseline=1e-300, samples=[1e300, -1e300]),
            example.figure("long" * 100, 1, baseline=1, paired={
                "method": "alternate", "pairs": 2, "estimate": 9, "low": None, "high": None}),
            example.figure("crashed", None, verdict="error", note="SIGSEGV\nline two"),
            example.figure("gone", None, baseline=1, verdict="gone")],
        "guards": [{"suite": "other", "name": MARKUP, "passed": False, "message": MARKUP}],
        "gate_changes": [dict.fromkeys(["suite", "subject", "setting", "before", "now"], MARKUP)],
        "problems": [{"name": MARKUP, "message": MARKUP}], "notes": [MARKUP]}


store("awkward", MARKUP, [awkward_run(run) for run in range(20)])
store("awkward", "once", [awkward_run(0)])
report("awkward", awkward_run(20))
report("long", {"version": 1, "figures": [example.figure(f"row{i}", i) for i in range(500)]})
report("unsure", {"version": 1, "commit": "abc", "dirty": True, "figures": [
    example.figure("steady", 1, baseline=1), example.figure("shaky", 2, baseline=1,
                                                            verdict="unjudged")]})
report("empty", {"version": 1, "figures": []})

report("review", review.pull_request())
report("deep", review.deep_profile())
store("nightly", "main", nightly.stored_runs(step_at=30))
store("nightly", "release", nightly.stored_runs(step_at=40))
report("nightly", nightly.latest_run())
case.benchgate("report", "example/history", "--out", "history").passes()

for script in sorted(web.glob("*.test.js")):
    case.run("node", "--test", script, CHROMIUM=chromium, PAGES=case.source, MARKUP=MARKUP,
             STEP_COMMIT=example.stamp(38)["commit"][:12]).passes()
