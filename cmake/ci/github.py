"""GitHub Actions."""

import json
import re
from pathlib import Path
from typing import Any, Optional
from urllib.error import HTTPError

import commits
from commands import Failure
from comments import Api, Thread
from findings import Finding
from history import Remote
from service import Level, variable


def _escaped(text: str, special: str = "") -> str:
    """As the runner wants a workflow command's message, or with ":," one of its properties."""
    return "".join(f"%{ord(c):02X}" if c in "%\r\n" + special else c for c in text)


def _event() -> Any:
    return json.loads(Path(variable("GITHUB_EVENT_PATH")).read_bytes())


class GitHub:
    # A job is green or red, so the warning is an annotation.
    inconclusive_status = 0

    def default_branch(self) -> str:
        # A scheduled run's event may name no repository, and always runs on the default branch.
        return str(_event().get("repository", {}).get("default_branch")
                   or variable("GITHUB_REF_NAME"))

    def base(self) -> Optional[str]:
        event = _event()
        if variable("GITHUB_EVENT_NAME") == "pull_request_target":
            raise Failure("pull_request_target checks out the target branch, or else runs a "
                          "stranger's code with a token that can write. Use pull_request")
        if "merge_group" in event:
            # Not HEAD's parent: a queue that rebases adds several commits.
            return str(event["merge_group"]["base_sha"])
        if "pull_request" in event:
            request, head = event["pull_request"], commits.head()
            parents = commits.parents(head)
            is_merge = head == variable("GITHUB_SHA") or parents[1:] == [request["head"]["sha"]]
            if is_merge and head != request["head"]["sha"]:
                # Not base.sha, which can be older than the commit that GitHub merged into.
                return parents[0]
            return commits.fork_point(f"refs/heads/{request['base']['ref']}")
        default = f"refs/heads/{self.default_branch()}"
        if variable("GITHUB_REF") != default:
            return commits.fork_point(default)
        return commits.base_unless_on(self.default_branch(), variable("GITHUB_SHA"))

    def queued_change(self) -> Optional[str]:
        entry = re.search(r"/pr-(\d+)-\w+$", _event().get("merge_group", {}).get("head_ref", ""))
        return f"refs/pull/{entry[1]}/head" if entry else None

    def thread(self, token: str) -> Optional[Thread]:
        if "pull_request" not in _event():
            return None
        api = Api(variable("GITHUB_API_URL"), token)
        issues = f"/repos/{variable('GITHUB_REPOSITORY')}/issues"
        try:
            key, ours = "login", api.call("GET", "/user")["login"]
        except HTTPError as error:
            if error.code != 403:
                raise
            # A job's token, like any app's, may not ask who it is.
            key, ours = "type", "Bot"
        return Thread(api, f"{issues}/{_event()['pull_request']['number']}/comments", "PATCH",
                      f"{issues}/comments", lambda each: (each["user"] or {}).get(key) == ours)

    def job_url(self) -> str:
        return (f"{variable('GITHUB_SERVER_URL')}/{variable('GITHUB_REPOSITORY')}/actions/runs/"
                + variable("GITHUB_RUN_ID"))

    def remote(self, token: str) -> Remote:
        return Remote("The job needs the permission 'contents: write', and the credentials that "
                      "actions/checkout keeps.")

    def annotate(self, findings: list[Finding], reports: Path) -> None:
        for each in findings:
            print(f"::error title=Benchgate,file={_escaped(each.path, ':,')},line={each.line}::"
                  + _escaped(each.text))

    def tell(self, level: Level, text: str) -> None:
        print(f"::{level} title=Benchgate::{_escaped(text)}")
