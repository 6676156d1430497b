"""What differs between GitHub and GitLab."""

import os
from pathlib import Path
from typing import Literal, Optional, Protocol

from commands import Failure
from comments import Thread
from findings import Finding
from history import Remote

Level = Literal["warning", "error"]


def variable(name: str) -> str:
    """One that the service always sets."""
    if not os.environ.get(name):
        raise Failure(f"{name} is not set, so this does not look like a CI job")
    return os.environ[name]


class Service(Protocol):
    # The exit status that shows an inconclusive run as a warning.
    inconclusive_status: int

    def default_branch(self) -> str: ...

    def base(self) -> Optional[str]:
        """The commit that differs from HEAD by this change alone; None on the default branch."""

    def queued_change(self) -> Optional[str]:
        """The tip of the change's own commits, where HEAD may be a squash of them."""

    def thread(self, token: str) -> Optional[Thread]:
        """None where there is no pull request to comment on."""

    def job_url(self) -> str: ...

    def remote(self, token: str) -> Remote: ...

    def annotate(self, findings: list[Finding], reports: Path) -> None: ...

    def tell(self, level: Level, text: str) -> None:
        """Shows a message. Nothing in `text` is obeyed."""
