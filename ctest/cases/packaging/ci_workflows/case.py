"""The action, the template and the examples of docs/guides/ci.md pass their linters."""

import importlib.util
import json
import re
import shutil

from harness import CHECKOUT, Case, doc_blocks, skip

for program in "actionlint", "check-jsonschema", "shellcheck":
    if not shutil.which(program):
        skip(f"{program} is not on the PATH")
if not importlib.util.find_spec("yaml"):
    skip("PyYAML is not installed")

import yaml  # noqa: E402

case = Case()
shutil.copytree(CHECKOUT / ".github", case.source / ".github")
case.commit("The action")
action_text = case.read(".github/actions/gate/action.yml")
template_text = (CHECKOUT / "cmake/ci/gitlab.yml").read_text()
action, template = yaml.safe_load(action_text), yaml.safe_load(template_text)
examples = doc_blocks("docs/guides/ci.md", "yaml")


def actionlint(workflow):
    # It checks a step's inputs only against an action in the same repository.
    case.write(".github/workflows/linted.yml",
               re.sub(r"OWNER/benchgate(\S+)@COMMIT", r".\1", workflow))
    return case.run("actionlint")


def schema(name, text):
    case.write("linted.yml", text)
    return case.run("check-jsonschema", "--builtin-schema", f"vendor.{name}", "linted.yml")


plain, sharded = [block for block in examples if "runs-on" in block]
assert len(plain.splitlines()) <= 20
jobs = yaml.safe_load(plain)["jobs"].values()
assert [job["if"] for job in jobs if job["permissions"]["contents"] == "write"] == [
    "github.event_name == 'push'"]
actionlint(plain).passes()
actionlint(sharded).passes()
actionlint(sharded.replace("merge: true", "join: true")).fails().says('"join" is not defined')

schema("github-actions", action_text).passes()
schema("github-actions", action_text.replace("shell: bash", "")).fails()
# actionlint reads no action's steps, so they are given to it as a workflow's.
as_workflow = yaml.safe_dump({
    "on": {"workflow_call": {"inputs": {name: {"type": "string"} for name in action["inputs"]}}},
    "jobs": {"gate": {"runs-on": "ubuntu-latest", "steps": action["runs"]["steps"]}}})
actionlint(as_workflow).passes()
actionlint(as_workflow.replace("inputs.source", "inputs.folder")).fails()
assert "${{" not in json.dumps([step.get("run") for step in action["runs"]["steps"]])

for text in [template_text, *(block for block in examples if "BENCH_CI_" in block)]:
    schema("gitlab-ci", text).passes()
# The schema passes over hidden jobs.
shown = template_text.replace(".benchgate", "shown")
schema("gitlab-ci", shown).passes()
schema("gitlab-ci", shown.replace("exit_codes", "exit_code")).fails()
script = "\n".join(template[".benchgate"]["script"])
case.run("shellcheck", "--shell=sh", "-", stdin=script.encode()).passes()

manual = (CHECKOUT / "docs/guides/ci.md").read_text(encoding="utf-8")
assert set(re.findall(r"^\| `([a-z-]+)` \|", manual, re.M)) == set(action["inputs"])
