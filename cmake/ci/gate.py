"""The job behind the GitHub action and the GitLab template. docs/guides/ci.md lists its settings.

usage: gate.py github|gitlab describe|install|run
"""

import argparse
import json
import os
import shlex
import shutil
import subprocess
import sys
import tempfile
from http.client import HTTPException
from pathlib import Path
from typing import Optional

import commits
import runner
from commands import Failure, git, run
from findings import findings_in
from github import GitHub
from gitlab import GitLab
from history import HistoryBranch
from service import Service

REPORTS = Path("bench-results")
SHARDS = Path("bench-shards")
INCONCLUSIVE = ("the run is inconclusive: nothing was compared, or a figure that could not be "
                "judged looks slower. BENCHGATE_STRICT=1 makes this a failure")


def setting(name: str) -> str:
    """The prefix is not BENCHGATE_, because the runner warns of such names that it doesn't know."""
    return os.environ.get(f"BENCH_CI_{name}", "")


def words(name: str) -> list[str]:
    try:
        return shlex.split(setting(name))
    except ValueError as error:
        raise Failure(f"BENCH_CI_{name}: {error}") from None


def shard() -> str:
    """This job's number among the shards, or nothing."""
    index = os.environ.get("BENCHGATE_SHARD", "").partition("/")[0].strip()
    if index and not index.isdecimal():
        raise Failure(f"BENCHGATE_SHARD is {os.environ['BENCHGATE_SHARD']}; write it as in 2/4")
    return index


def comparison(service: Service, has_history: bool) -> dict[str, str]:
    """The variables that tell the runner what to compare with, or to record the run."""
    chosen = os.environ.get("BENCHGATE_AGAINST", "")
    # Asked even when its answer is not used, since it refuses an event that can't be gated.
    base = service.base()
    if chosen:
        base = commits.named(chosen.removeprefix("origin/"))
    elif base is None:
        name = os.environ.get("BENCHGATE_HISTORY_SAVE") or service.default_branch()
        return {"BENCHGATE_MODE": os.environ.get("BENCHGATE_MODE") or "run",
                **({"BENCHGATE_HISTORY_SAVE": name} if has_history else {})}
    elif os.environ.get("BENCHGATE_HISTORY_COMPARE"):
        return {}
    commit = commits.fetch(base)
    commits.connect(commit)
    commits.fetch_submodules(commit)
    print(f"Comparing with {commit}.")
    if not (own := service.queued_change()):
        return {"BENCHGATE_AGAINST": commit}
    tip = commits.fetch(own)
    commits.connect(commit, tip)
    return {"BENCHGATE_AGAINST": commit, "BENCHGATE_SQUASHED": tip}


def targets_to_build(build: Path, environment: dict[str, str]) -> list[str]:
    if not (build / "benchgate").exists():
        return ["all"]
    listing = subprocess.run(["ctest", "--test-dir", build, "--show-only=json-v1", "-L", "^bench$",
                              "-E", "^bench[.]"], env=environment, capture_output=True, check=False)
    has_other_tests = listing.returncode != 0 or json.loads(listing.stdout)["tests"]
    # Against a commit, both sides are built in their slots.
    in_slots = environment.get("BENCHGATE_AGAINST") and environment.get("BENCHGATE_MODE") != "save"
    if in_slots and not has_other_tests:
        return ["benchgate-tests"]
    return ["all", "benchgate-programs", "benchgate-tests"]


def measure(prefix: Path, environment: dict[str, str], reports: Path) -> bool:
    """Builds the project and runs its benchmarks. Returns whether they passed."""
    build = Path(setting("BUILD"))
    # A disk that is kept must lend this commit neither another's options nor its reports.
    (build / "CMakeCache.txt").unlink(missing_ok=True)
    shutil.rmtree(build / "bench-results", ignore_errors=True)
    environment = {"CMAKE_GENERATOR": "Ninja", **environment}
    for flags in ("CFLAGS", "CXXFLAGS"):
        # Line tables lead from a slow function to its line, and don't change the code.
        environment[flags] = f"-g1 {environment.get(flags, '')}".strip()
    if shard():
        environment.pop("GITHUB_STEP_SUMMARY", None)
    run("configuring the project", "cmake", "-S", setting("SOURCE"), "-B", build,
        "--no-warn-unused-cli", "-DCMAKE_BUILD_TYPE=Release",
        f"-DBenchgate_DIR={prefix}/share/cmake/Benchgate", *words("CMAKE_ARGS"),
        environment=environment)
    run("building the project", "cmake", "--build", build, "--target",
        *targets_to_build(build, environment), environment=environment)
    tests = subprocess.run(["ctest", "--test-dir", build, "-L", "^bench$", "--no-tests=error",
                            "--output-on-failure", *words("CTEST_ARGS")], env=environment,
                           check=False)
    if not (build / "bench-results/results.json").exists():
        raise Failure("ctest left no report. Either the project declares no benchmark, or the run "
                      "stopped before bench.report; the job's log tells which")
    shutil.copytree(build / "bench-results", reports)
    return tests.returncode == 0


def merge(prefix: Path, environment: dict[str, str]) -> bool:
    shards = sorted(SHARDS.glob("*/results.json"))
    if not shards:
        raise Failure(f"no shard left its results in {SHARDS}")
    return subprocess.run([prefix / "bin/benchgate", "merge", "--out", REPORTS, *shards],
                          env=environment, check=False).returncode == 0


def comment(service: Service, token: str, report: str) -> None:
    """The verdict stands without a comment, so a refusal is only a warning."""
    if shard() or setting("COMMENT") == "false":
        return
    try:
        if thread := service.thread(token):
            thread.publish(setting("NAME"), report, service.job_url())
    except (OSError, HTTPException, ValueError) as error:
        service.tell("warning", f"no comment was made ({error}). The token may be read-only, as a "
                                "fork's is. The report is among the job's artifacts")


def publish(service: Service, token: str, passed: bool) -> int:
    """Shows the reports on the pull request, and returns the job's exit status."""
    results = json.loads((REPORTS / "results.json").read_bytes())
    top = Path(git("rev-parse", "--show-toplevel"))
    service.annotate(list(findings_in(results, Path(setting("SOURCE")), top)), REPORTS)
    report = (REPORTS / "report.md").read_text(encoding="utf-8")
    if not passed and results["outcome"] != "failed":
        report = f"### ❌ The job failed for a cause that only its log shows\n\n{report}"
    comment(service, token, report)
    if passed and results["outcome"] == "inconclusive":
        service.tell("warning", INCONCLUSIVE)
        return service.inconclusive_status
    return 0 if passed else 1


def gate(service: Service, token: str, scratch: Path) -> int:
    merges = setting("MERGE") == "true"
    for folder in [REPORTS] if merges else [REPORTS, SHARDS]:
        shutil.rmtree(folder, ignore_errors=True)
    history: Optional[HistoryBranch] = None
    try:
        commits.open_clone()
        prefix = runner.install(Path(setting("CACHE")))
        environment = dict(os.environ)
        if setting("HISTORY_BRANCH") and not environment.get("BENCHGATE_HISTORY"):
            history = HistoryBranch(setting("HISTORY_BRANCH"), scratch)
            environment["BENCHGATE_HISTORY"] = str(history.folder)
        if merges:
            passed = merge(prefix, environment)
        else:
            environment |= comparison(service, bool(environment.get("BENCHGATE_HISTORY")))
            passed = measure(prefix, environment, SHARDS / shard() if shard() else REPORTS)
    except Failure:
        # Otherwise an earlier commit's green comment would stay.
        comment(service, token, "### ❌ Benchgate failed before it had a report\n")
        raise
    status = (0 if passed else 1) if shard() else publish(service, token, passed)
    if history:
        history.push_new_runs(service.remote(token))
    return status


def main() -> int:
    parser = argparse.ArgumentParser(description="Gates a change, or records the default branch.")
    parser.add_argument("service", choices=["github", "gitlab"])
    parser.add_argument("step", choices=["describe", "install", "run"])
    arguments = parser.parse_args()
    services: dict[str, Service] = {"github": GitHub(), "gitlab": GitLab()}
    service = services[arguments.service]
    # No build or benchmark has a use for the token.
    token = os.environ.pop("BENCH_CI_TOKEN", "")
    try:
        if arguments.step == "describe":
            with open(os.environ["GITHUB_OUTPUT"], "a", encoding="utf-8") as outputs:
                print(f"key={runner.key()}", f"reports={SHARDS if shard() else REPORTS}",
                      f"suffix={shard() and '-shard-' + shard()}", sep="\n", file=outputs)
        elif arguments.step == "install":
            runner.install(Path(setting("CACHE")))
        else:
            with tempfile.TemporaryDirectory() as scratch:
                return gate(service, token, Path(scratch))
    except (Failure, OSError) as failure:
        service.tell("error", str(failure))
        return 1
    return 0


if __name__ == "__main__":
    sys.exit(main())
