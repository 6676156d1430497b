"""The workflows in docs/ci.md pass actionlint."""

import shutil

from harness import Case, doc_blocks, skip

if not shutil.which("actionlint"):
    skip("actionlint is not on the PATH")

case = Case()
workflows = [block for block in doc_blocks("docs/ci.md", "yaml") if "runs-on" in block]
assert len(workflows) == 2
for workflow in workflows:
    case.run("actionlint", "-", stdin=workflow.encode()).passes()
misspelt = workflows[1].replace("matrix.shard", "matrix.part")
case.run("actionlint", "-", stdin=misspelt.encode()).fails()
