"""Runs action.yml step by step, as GitHub's runner would."""

import json
import re
import shutil
import threading

import yaml

from world import Job

STORAGE = threading.Lock()


def value_of(expression, context):
    """Only as much of GitHub's expressions as the action uses."""
    python = re.sub(r"\b(?:inputs|steps|github|runner)\.[\w.-]+",
                    lambda name: repr(context.get(name[0], "")), expression)
    return eval(python.replace("!cancelled()", "True").replace("&&", "and"), {})


def filled(text, context):
    return re.sub(r"\$\{\{(.*?)\}\}", lambda match: value_of(match[1].strip(), context), str(text))


def use(world, action, given, folder):
    """GitHub's own actions, with a folder for their storage. Returns their outputs."""
    def copy(source, target):
        if source.exists():
            shutil.copytree(source, target, symlinks=True, dirs_exist_ok=True)
        return source.exists()

    path, cache, artifacts = folder / given["path"], *(world.scratch / each for each in "ca")
    if action == "actions/cache/restore":
        shutil.rmtree(path, ignore_errors=True)
        if copy(cache / given["key"], path):
            return {"cache-hit": "true"}
        for earlier in cache.glob(given["restore-keys"] + "*") if "restore-keys" in given else []:
            copy(earlier, path)
        return {}
    if action == "actions/cache/save":
        assert (cache / given["key"]).exists() or copy(path, cache / given["key"])
    elif action == "actions/upload-artifact":
        shutil.rmtree(artifacts / given["name"], ignore_errors=True)
        copy(path, artifacts / given["name"])
    else:
        assert action == "actions/download-artifact" and given["merge-multiple"] == "True"
        for artifact in artifacts.glob(given["pattern"]):
            copy(artifact, path)
    return {}


def run_action(world, folder, name, event, sha, ref, inputs=None, token="job-token", **variables):
    home = world.tool / ".github/actions/gate"
    action = yaml.safe_load((home / "action.yml").read_text())
    temporary = folder.parent / "temp"
    shutil.rmtree(temporary, ignore_errors=True)
    temporary.mkdir()
    (temporary / "event").write_text(
        json.dumps({"repository": {"default_branch": world.main}, **event}))
    variables = {
        "GITHUB_ACTIONS": "true", "GITHUB_ACTION_PATH": str(home), "RUNNER_TEMP": str(temporary),
        "GITHUB_WORKSPACE": str(folder), "GITHUB_EVENT_NAME": name, "GITHUB_SHA": sha,
        "GITHUB_EVENT_PATH": str(temporary / "event"), "GITHUB_REF": ref,
        "GITHUB_REF_NAME": ref.split("/", 2)[2], "GITHUB_REPOSITORY": "team/project",
        "GITHUB_API_URL": world.server.url, "GITHUB_SERVER_URL": world.server.url,
        "GITHUB_RUN_ID": "99", "GITHUB_OUTPUT": str(temporary / "outputs"),
        "GITHUB_STEP_SUMMARY": str(temporary / "summary"), **variables}
    context = {"github.token": token, "runner.temp": str(temporary)}
    assert set(inputs or {}) <= set(action["inputs"])
    for key, declared in action["inputs"].items():
        context[f"inputs.{key}"] = (inputs or {}).get(key, filled(declared["default"], context))

    done = []
    for step in action["runs"]["steps"]:
        condition = step.get("if", "True").removeprefix("${{").removesuffix("}}").strip()
        failed = any(each.returncode for each in done)
        if (failed and "cancelled()" not in condition) or not value_of(condition, context):
            continue
        given = {key: filled(value, context)
                 for key, value in step.get("with", step.get("env", {})).items()}
        if "uses" in step:
            with STORAGE:
                outputs = use(world, step["uses"].partition("@")[0], given, folder)
        else:
            (temporary / "outputs").write_text("")
            done.append(world.shell(folder, filled(step["run"], context), {**variables, **given}))
            outputs = dict(line.split("=", 1)
                           for line in (temporary / "outputs").read_text().splitlines())
        context |= {f"steps.{step.get('id')}.outputs.{key}": outputs[key] for key in outputs}
    return Job(done, folder)


def pull_request(world, stale_base=None, checked_out=None, disk=None, depth=1, **options):
    merge = world.merged()
    event = {"pull_request": {"number": 7, "head": {"sha": world.sha("topic")},
                              "base": {"ref": world.main,
                                       "sha": stale_base or world.sha(world.main)}}}
    return run_action(world, world.check_out(checked_out or merge, disk, depth),
                      options.pop("name", "pull_request"), event, merge, "refs/pull/7/merge",
                      **options)


def push(world, branch=None, disk=None, **options):
    sha = world.sha(branch or world.main)
    return run_action(world, world.check_out(sha, disk), "push", {}, sha,
                      f"refs/heads/{branch or world.main}", **options)
