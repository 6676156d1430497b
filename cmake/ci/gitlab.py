"""GitLab CI."""

import base64
import hashlib
import json
import os
from pathlib import Path
from typing import Optional

import commits
from comments import Api, Thread
from findings import Finding
from history import Remote
from service import Level, variable


class GitLab:
    # gitlab.yml allows this failure, which GitLab then shows in orange.
    inconclusive_status = 78

    def default_branch(self) -> str:
        return variable("CI_DEFAULT_BRANCH")

    def base(self) -> Optional[str]:
        # Not by CI_PIPELINE_SOURCE, which is parent_pipeline in a merge request's child pipeline.
        if os.environ.get("CI_MERGE_REQUEST_IID"):
            # The first is set for merged results and trains, and is what the change was merged into
            # or rebased on. A merge request with no changes has neither.
            return (os.environ.get("CI_MERGE_REQUEST_TARGET_BRANCH_SHA")
                    or os.environ.get("CI_MERGE_REQUEST_DIFF_BASE_SHA") or commits.head())
        if target := os.environ.get("CI_EXTERNAL_PULL_REQUEST_TARGET_BRANCH_SHA"):
            return commits.fork_point(target)
        if os.environ.get("CI_COMMIT_BRANCH") == self.default_branch():
            return commits.base_unless_on(self.default_branch(), os.environ.get("CI_COMMIT_SHA"))
        return commits.fork_point(f"refs/heads/{self.default_branch()}")

    def queued_change(self) -> Optional[str]:
        # It is empty where HEAD is the change's own commit.
        return os.environ.get("CI_MERGE_REQUEST_SOURCE_BRANCH_SHA") or None

    def thread(self, token: str) -> Optional[Thread]:
        if not os.environ.get("CI_MERGE_REQUEST_IID"):
            return None
        if not token:
            print("No comment is made, because BENCH_CI_TOKEN is not set.")
            return None
        api = Api(variable("CI_API_V4_URL"), token)
        # In a fork's pipeline, CI_PROJECT_ID is the fork.
        notes = (f"/projects/{variable('CI_MERGE_REQUEST_PROJECT_ID')}/merge_requests/"
                 f"{variable('CI_MERGE_REQUEST_IID')}/notes")
        ours = api.call("GET", "/user")["id"]
        return Thread(api, notes, "PUT", notes, lambda each: each["author"]["id"] == ours)

    def job_url(self) -> str:
        return variable("CI_JOB_URL")

    def remote(self, token: str) -> Remote:
        cure = ("Set BENCH_CI_TOKEN to a token that may push, or turn on 'Allow Git push requests "
                "to the repository' among the job token's permissions.")
        if not token:
            return Remote(cure)
        # In the environment, the token reaches no file, command line or error message.
        address = variable("CI_PROJECT_URL") + ".git"
        login = base64.b64encode(f"oauth2:{token}".encode()).decode()
        return Remote(cure, address, commits.with_setting(f"http.{address}.extraHeader",
                                                          f"Authorization: Basic {login}"))

    def annotate(self, findings: list[Finding], reports: Path) -> None:
        """Writes even an empty report: GitLab compares with that of the target branch."""
        issues = [{"description": each.text, "check_name": "benchgate", "severity": "major",
                   "fingerprint": hashlib.sha256(each.figure.encode()).hexdigest(),
                   "location": {"path": each.path, "lines": {"begin": each.line}}}
                  for each in findings]
        (reports / "code-quality.json").write_text(json.dumps(issues, indent=1), encoding="ascii")

    def tell(self, level: Level, text: str) -> None:
        # GitLab's markers and colours need control characters.
        print(f"Benchgate {level}: " + "".join(c if c.isprintable() else " " for c in text))
