#!/usr/bin/env python3
"""Gates an empty change and a planted slowdown in each of ten projects from Debian's sources."""

import argparse
import tempfile
from pathlib import Path

from projects import PACKAGES, Package, Repository, gate


def try_package(package: Package, prefix: Path, downloads: Path, scratch: Path) -> list[bool]:
    """Whether the control was clean, the empty change passed, and the slowdown was named."""
    repository = Repository(package, downloads, scratch)
    build = scratch / f"{package.name}-build"
    repository.configure(build, prefix)
    repository.commit("Nothing")
    empty = gate(build, "HEAD~1", BENCHGATE_SKIP_UNCHANGED="0")
    repository.slow_down()
    repository.commit("Slower")
    slower = gate(build, "HEAD~1")
    # A difference that the control finds is a problem, or else a note.
    remarks = [remark for gated in (empty, slower)
               for remark in gated.results["problems"] + gated.results["notes"]]
    causes = [cause["function"] for cause in slower.figure.get("causes", [])]
    named = bool(causes) and package.function in causes[0]
    print(f"| {package.name} | {remarks or 'equal'} "
          f"| {empty.figure['verdict']}, {empty.figure['change']:+.1%} "
          f"| {slower.figure['verdict']}, {slower.figure['change']:+.0%} | {causes[:1]} "
          f"| {empty.seconds:.0f} s, {slower.seconds:.0f} s |", flush=True)
    return [not remarks, empty.figure["verdict"] == "ok",
            slower.figure["verdict"] == "regressed" and named]


def main() -> None:
    names = [package.name for package in PACKAGES]
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--prefix", type=Path, required=True, help="an installed Benchgate")
    parser.add_argument("--downloads", type=Path, default=Path("build/debian-sources"))
    parser.add_argument("--packages", nargs="+", choices=names, default=names)
    options = parser.parse_args()
    print("| project | control | empty change | slowdown | first cause | time |")
    print("| --- " * 6 + "|")
    with tempfile.TemporaryDirectory() as scratch:
        scores = [try_package(package, options.prefix.resolve(), options.downloads.resolve(),
                              Path(scratch))
                  for package in PACKAGES if package.name in options.packages]
    for title, column in zip(("clean controls", "empty changes passed", "slowdowns named"),
                             zip(*scores)):
        print(f"{title}: {sum(column)} of {len(column)}")


if __name__ == "__main__":
    main()
