"""The `git bisect run` recipe of docs/history.md finds the commit, past ones that don't work."""

from harness import PREFIX, Case, doc_blocks

case = Case()
script, commands = doc_blocks("docs/history.md", "sh")[-2:]
(case.scratch / "bisect.sh").write_text(script)
project = case.read("CMakeLists.txt")

commits = []
for step, time in enumerate([100, 100, 101, 100, 108, 108, "forever"] + [108] * 7):
    case.write("time.txt", f"took {time}\n")
    case.write("CMakeLists.txt", project + ("no_such_command()\n" if step in (7, 8) else ""))
    case.commit(f"step {step}")
    commits.append(case.git("rev-parse", "HEAD").stdout.strip())

case.run("sh", "-ec", commands, good=commits[0], bad=commits[-1],
         CMAKE_PREFIX_PATH=PREFIX).passes().says(f"{commits[4]} is the first bad commit")
assert case.git("rev-parse", "HEAD").stdout.strip() == commits[-1]

for step, status in {2: 0, 4: 1, 6: 125, 7: 125}.items():
    case.git("checkout", commits[step])
    case.run("sh", "../bisect.sh", commits[0], "parse", BENCHGATE_TOLERANCE="6%",
             CMAKE_PREFIX_PATH=PREFIX).exits(status)
