"""Brings the commit to compare with into a clone that may be shallow."""

import os
from pathlib import Path
from typing import Optional

from commands import Failure, git

HERE = Path()
# To git, the last of these means the whole history.
DEPTHS = (32, 256, 2048, 2147483647)


def open_clone() -> None:
    """In a container the clone belongs to another user. The job runs its code in any case."""
    os.environ.update(with_setting("safe.directory", "*"))
    if not any((folder / ".git").exists() for folder in (Path.cwd(), *Path.cwd().parents)):
        raise Failure("there is no git clone here. In a container that lacks git, the checkout "
                      "step only downloads the files: install git before that step")


def with_setting(key: str, value: str) -> dict[str, str]:
    """The variables that give git one more setting."""
    index = int(os.environ.get("GIT_CONFIG_COUNT") or 0)
    return {"GIT_CONFIG_COUNT": str(index + 1), f"GIT_CONFIG_KEY_{index}": key,
            f"GIT_CONFIG_VALUE_{index}": value}


def head() -> str:
    return git("rev-parse", "HEAD")


def parents(commit: str) -> list[str]:
    """Read from the commit itself, because HEAD^ does not exist at a shallow clone's edge."""
    header = git("cat-file", "commit", commit).partition("\n\n")[0]
    return [line.split()[1] for line in header.split("\n") if line.startswith("parent ")]


def _edge(clone: Path) -> set[str]:
    """The commits whose parents a shallow clone lacks."""
    listed = clone / git("-C", clone, "rev-parse", "--git-path", "shallow")
    return set(listed.read_text(encoding="ascii").split()) if listed.exists() else set()


def _fetch(clone: Path, depth: int, *names: str) -> None:
    # A depth would make a full clone shallow.
    limit = [f"--depth={depth}"] if _edge(clone) else []
    git("-C", clone, "fetch", "--no-tags", "--no-recurse-submodules", *limit, "--", "origin",
        *names)


def fetch(name: str, clone: Path = HERE) -> str:
    """The commit that a branch, a tag or a hash names on the server now."""
    if git("-C", clone, "cat-file", "--batch-check=%(objectname)", stdin=name) == name:
        return name
    _fetch(clone, 1, name)
    return git("-C", clone, "rev-parse", "FETCH_HEAD^{commit}")


def _cut_short(commit: str, tip: str) -> set[str]:
    """The commits at the clone's edge whose missing parents could change `commit..tip`."""
    own = {each: older for each, *older in map(
        str.split, git("rev-list", "--parents", f"{commit}..{tip}", "--").splitlines())}
    suspects = set(own)
    for oldest in [each for each, older in own.items() if not own.keys() & older]:
        # Any commit that is not its ancestor might prove to be its descendant.
        suspects.update(git("rev-list", f"{oldest}..{commit}", "--").split())
    return suspects & _edge(HERE)


def connect(commit: str, tip: str = "HEAD") -> None:
    """Deepens the clone until the histories of `commit` and `tip` meet.

    Benchgate-Accept trailers count in `commit..tip`. With less history that range would lack some
    of the change's own commits, or hold old ones of the target branch.
    """
    for depth in DEPTHS:
        cut_short = _cut_short(commit, tip)
        if not cut_short:
            return
        _fetch(HERE, depth, *sorted(cut_short))


def fork_point(name: str) -> str:
    """The newest commit that HEAD shares with `name`."""
    target = fetch(name)
    connect(target)
    try:
        return git("merge-base", target, "HEAD")
    except Failure as failure:
        raise Failure(f"this commit has no history in common with {name}") from failure


def base_unless_on(branch: str, announced: Optional[str]) -> Optional[str]:
    """None for a commit of the branch itself. A job that was started for that branch, at the
    `announced` commit, may still have checked out a pull request."""
    if head() == announced:
        return None
    base = fork_point(f"refs/heads/{branch}")
    return None if base == head() else base


def named(name: str) -> str:
    """As for the runner, a branch means where HEAD forked from it, and `branch~0` its tip."""
    branch = f"refs/heads/{name.removeprefix('refs/heads/')}"
    listed = git("ls-remote", "--", "origin", branch, f"refs/tags/{name}").split()
    if branch in listed and f"refs/tags/{name}" not in listed:
        print(f"{name} is a branch, so the merge base with it is the reference.")
        return fork_point(branch)
    return fetch(name.removesuffix("~0"))


def fetch_submodules(commit: str, clone: Path = HERE) -> None:
    """Fetches the versions that `commit` has of the submodules that are checked out."""
    for entry in git("-C", clone, "ls-tree", "-r", "-z", commit).split("\0"):
        facts, _, path = entry.partition("\t")
        if facts.startswith("160000 ") and (clone / path / ".git").exists():
            fetch_submodules(fetch(facts.split()[2], clone / path), clone / path)
