"""Each report for people shows the outcome, the count of unjudged figures and a dirty tree."""

import json

from harness import Case

case = Case()
SIGNS = {"passed": "✅", "inconclusive": "⚠️", "failed": "❌"}


def figure(verdict, value):
    return {"row": verdict, "metric": "t_ms", "unit": "ms", "better": "lower", "tolerance": 0.1,
            "verdict": verdict, "baseline": 1, "value": value}


for number, (outcome, figures, why) in enumerate([
        ("inconclusive", [figure("unjudged", 1)], "nothing was compared"),
        ("inconclusive", [figure("unjudged", 2), figure("ok", 1)], "looks worse than its limit"),
        ("passed", [figure("unjudged", 1), figure("ok", 1)], ""),
        ("failed", [figure("unjudged", 1), figure("regressed", 2)], "")]):
    case.write("run.json", json.dumps({"version": 1, "commit": "abc", "dirty": True,
                                       "figures": figures}))
    case.benchgate("history", "add", f"h{number}", "run.json").passes()
    text = case.benchgate("report", "run.json", "--format", "text").says(why)
    last = text.stdout.splitlines()[-1]
    assert last.startswith(f"{outcome}: ") and last.endswith("1 unjudged"), last
    markdown = case.benchgate("report", "run.json", "--format", "md").says(why, "abc-dirty")
    assert markdown.stdout.startswith(f"### {SIGNS[outcome]} Benchgate {last}\n"), markdown.stdout
    listed = case.benchgate("history", "list", f"h{number}").says(
        f"abc-dirty {len(figures)} 1 {outcome}")
    [run] = case.benchgate("history", "list", f"h{number}", "--json").json()["runs"]
    assert (run["outcome"], run["unjudged"], run["dirty"]) == (outcome, 1, True)
    if outcome != "passed":
        for report in [text, markdown, listed]:
            report.never_says("passed").never_says(SIGNS["passed"])

# The mark survives an export, and stands in a step's range of commits.
case.write("moved.csv", case.benchgate("history", "export", "h2").stdout)
case.benchgate("history", "import", "moved", "moved.csv").passes()
case.benchgate("history", "list", "moved").says("abc-dirty")
case.write("steps.csv", "commit,unix_time,row,value,unit,better,dirty\n" + "".join(
    f"c{n},{n + 1},a,{1 + n // 5},,exact,{int(n == 5)}\n" for n in range(10)))
case.benchgate("history", "changes", "steps.csv").says("c4..c5-dirty")
