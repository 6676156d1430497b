#!/usr/bin/env python3
"""Scores Benchgate and two peers on real commits to a corpus of programs. Run nothing meanwhile."""

import argparse
import random
import tempfile
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

from peers import peers_verdicts
from programs import INNOCENT_CHANGES, PROGRAMS
from project import Benchgate, Project
from scores import Log, print_scores
from targets import Targets

TOLERANCE = 0.025
# +2% lies so near the tolerance that most of its verdicts would use all of the usual 30 s.
SETTINGS = {0.02: {"MAX_TIME": "3s"}}
TARGETS = ("interpreters", "passing_time", "google_benchmark", "stalls", "hard_programs")


def score_commits(options: argparse.Namespace, benchgate: Benchgate, folder: Path,
                  extras: list[float], busy: bool) -> None:
    """One commit for each amount of extra work. Each also makes an innocent change to each program,
    which stays for the commits that follow."""
    dice = random.Random(f"{options.seed} {folder.name}")
    log = Log(options.log)
    programs = [program for program in PROGRAMS if program.name in options.programs]
    project = Project(folder, benchgate)
    versions = project.calibrated(programs)
    for extra in extras:
        reference = project.commit(versions)
        versions = [version.after(dice.choice(INNOCENT_CHANGES), dice) for version in versions]
        project.commit([version.with_more_work(extra) for version in versions])
        for layouts in options.layouts:
            log.add(f"LAYOUTS {layouts}", extra, busy,
                    project.gate(reference, LAYOUTS=layouts, **SETTINGS.get(extra, {})))
        if not options.no_peers:
            for peer, verdicts in peers_verdicts(project, programs, TOLERANCE).items():
                log.add(peer, extra, busy, verdicts)


def score_corpus(options: argparse.Namespace, benchgate: Benchgate, scratch: Path,
                 part: str) -> None:
    extras = [0.0] * options.innocent + [float(percent) / 100 for percent in options.guilty]
    if part == "quiet":
        score_commits(options, benchgate, scratch / "quiet", extras, busy=False)
        return
    # As on a shared CI machine, the neighbour is another job that builds, links and measures.
    with ThreadPoolExecutor() as pool:
        for job in [pool.submit(score_commits, options, benchgate, scratch / f"busy-{half}",
                                extras[half::2], True) for half in (0, 1)]:
            job.result()


def main() -> None:
    parts = ("quiet", "busy", *TARGETS)
    names = [program.name for program in PROGRAMS]
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--benchgate", type=Path, required=True, help="an optimised runner")
    parser.add_argument("--checkout", type=Path, default=Path(__file__).resolve().parents[2],
                        help="the source that it was built from")
    parser.add_argument("--log", type=Path, required=True,
                        help="the corpus's verdicts are added to this file, and all in it scored")
    parser.add_argument("--parts", nargs="*", choices=parts, default=parts)
    parser.add_argument("--programs", nargs="+", choices=names, default=names)
    parser.add_argument("--layouts", nargs="+", default=["confirm", "always", "off"])
    parser.add_argument("--innocent", type=int, default=7, help="commits in each half")
    parser.add_argument("--guilty", nargs="*", default=["10", "10", "5", "2"], metavar="PERCENT",
                        help="further commits in each half, by their extra work")
    parser.add_argument("--no-peers", action="store_true")
    parser.add_argument("--seed", type=int, default=1, help="for the commits")
    options = parser.parse_args()
    benchgate = Benchgate(options.benchgate.resolve(), options.checkout.resolve())
    with tempfile.TemporaryDirectory() as scratch:
        for part in options.parts:
            if part not in TARGETS:
                score_corpus(options, benchgate, Path(scratch), part)
        if options.log.exists():
            print_scores(Log(options.log).records())
        if wanted := [part for part in options.parts if part in TARGETS]:
            targets = Targets(Path(scratch), benchgate, random.Random(options.seed))
            for part in wanted:
                getattr(targets, part)()


if __name__ == "__main__":
    main()
