#!/usr/bin/env python3
"""Times what a gate costs, beside an earlier release in the same run. Run nothing meanwhile."""

import argparse
import json
import random
import shutil
import statistics
import subprocess
import tempfile
import time
from collections import Counter
from pathlib import Path

from projects import CMARK, Gated, Repository, gate, git, run

COMMITS = 30
# The commit of the series that makes it slower.
GUILTY = 19
HERE = Path(__file__).resolve().parent


def make_series(repository: Repository, seed: int) -> list[tuple[str, bool]]:
    """Each commit, and whether it touches code. Half do, in one of the library's files."""
    dice = random.Random(seed)
    sources = sorted(set(repository.root.glob("src/*.c")) - {repository.root / "src/main.c"})
    touches_code = [True] * (COMMITS // 2 - 1) + [False] * (COMMITS // 2)
    dice.shuffle(touches_code)
    touches_code.insert(GUILTY, True)
    commits = []
    for number, touches in enumerate(touches_code):
        if number == GUILTY:
            repository.slow_down(50_000_000)
        elif touches:
            repository.append(str(dice.choice(sources)),
                              f"int added_{number}(int);\n"
                              f"int added_{number}(int x) {{ return x * {number + 3}; }}\n")
        else:
            repository.append(dice.choice(["README.md", "changelog.txt"]), f"Remark {number}.\n")
        commits.append((repository.commit(f"Change {number}"), touches))
    return commits


def gate_series(repository: Repository, commits: list[tuple[str, bool]],
                prefixes: dict[str, Path]) -> None:
    """Each commit is checked out, and gated against its parent by each release in turn."""
    builds = {name: repository.root.parent / f"build-{name}" for name in prefixes}
    for name, prefix in prefixes.items():
        repository.configure(builds[name], prefix)
    gated: dict[str, list[Gated]] = {name: [] for name in prefixes}
    for commit, _ in commits:
        repository.git("checkout", commit)
        for name, build in builds.items():
            gated[name].append(gate(build, "HEAD~1"))
    for name, runs in gated.items():
        of_words = [each.seconds for each, (_, code) in zip(runs, commits) if not code]
        verdicts = Counter(each.figure["verdict"] for each in runs)
        red = [number for number, each in enumerate(runs) if each.figure["verdict"] == "regressed"]
        phases: Counter[str] = Counter()
        for each in runs:
            phases.update(each.results.get("seconds", {}))
        print(f"{name}: {sum(each.seconds for each in runs):.1f} s in all, "
              f"{sum(of_words):.1f} s for those that touch no code "
              f"(median {statistics.median(of_words):.2f} s); "
              f"{dict(verdicts)}, red at {red}; "
              f"{sum('unchanged' in each.figure for each in runs)} unchanged; "
              f"{ {phase: round(seconds, 1) for phase, seconds in phases.items()} }", flush=True)


def bisect_series(repository: Repository, commits: list[tuple[str, bool]],
                  prefixes: dict[str, Path]) -> None:
    repository.git("checkout", commits[-1][0])
    for name, prefix in prefixes.items():
        build = repository.root.parent / f"bisect-{name}"
        repository.configure(build, prefix)
        start = time.perf_counter()
        found = json.loads(run(prefix / "bin/benchgate", "bisect", f"{commits[0][0]}~1", "HEAD",
                               "--build", build, "--json"))
        causes = found["against_parent"]["figures"][0].get("causes", [])
        print(f"{name}: bisected in {time.perf_counter() - start:.1f} s, to the right commit: "
              f"{found['first_bad'] == commits[GUILTY][0]}; "
              f"{[cause['function'] for cause in causes[:1]]}", flush=True)


def count_runs(scratch: Path, prefixes: dict[str, Path], more: list[str]) -> None:
    """How often small programs are started, and how often a harness's set-up runs."""
    source = scratch / "counted"
    shutil.copytree(HERE / "counted", source)
    for words in ("init",), ("add", "--all"), ("commit", "--message=Start"):
        git(source, *words)
    log = scratch / "runs"
    for title, test, work, repeats in (("unchanged", "spin", "100", 5),
                                       ("a pass", "spin", "101", 5),
                                       ("twice as slow", "spin", "200", 5),
                                       ("set-up of 0.5 s", "set_up", "101", 1)):
        (source / "work.h").write_text(f"#pragma once\n#define WORK {work}\n")
        for name, prefix in prefixes.items():
            build = scratch / f"counted-{name}"
            run("cmake", "-S", source, "-B", build, "-G", "Ninja", "-DCMAKE_BUILD_TYPE=Release",
                f"-DCMAKE_PREFIX_PATH={prefix}", *more)
            run("cmake", "--build", build)
            counts, times, verdicts = [], [], []
            for _ in range(repeats):
                log.write_text("")
                output = subprocess.run(
                    ["env", f"RUNS={log}", "BENCHGATE_AGAINST=HEAD", "BENCHGATE_EXPLAIN=0", "ctest",
                     "--test-dir", str(build), "-R", test],
                    capture_output=True, text=True, check=False).stdout
                counts.append(len(log.read_text()))
                times.append(next(float(line.split()[-2]) for line in output.splitlines()
                                  if f".{test} .." in line))
                results = json.loads((build / "bench-results/results.json").read_text())
                verdicts.append(results["figures"][0]["verdict"])
            print(f"{title}, {name}: {sorted(counts)} times, a median of "
                  f"{statistics.median(times):.2f} s, {dict(Counter(verdicts))}", flush=True)


def main() -> None:
    parts = ("series", "bisect", "runs")
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--prefix", type=Path, required=True, help="an installed Benchgate")
    parser.add_argument("--earlier", type=Path, help="an installed earlier release")
    parser.add_argument("--downloads", type=Path, default=Path("build/debian-sources"))
    parser.add_argument("--parts", nargs="+", choices=parts, default=parts)
    parser.add_argument("--seed", type=int, default=1, help="for the commits")
    parser.add_argument("cmake", nargs="*", help="after --, further options for the part `runs`")
    options = parser.parse_args()
    prefixes = {name: path.resolve() for name, path in
                (("earlier", options.earlier), ("present", options.prefix)) if path}
    with tempfile.TemporaryDirectory() as scratch:
        repository = Repository(CMARK, options.downloads.resolve(), Path(scratch))
        commits = make_series(repository, options.seed)
        if "series" in options.parts:
            gate_series(repository, commits, prefixes)
        if "bisect" in options.parts:
            bisect_series(repository, commits, prefixes)
        if "runs" in options.parts:
            count_runs(Path(scratch), prefixes, options.cmake)


if __name__ == "__main__":
    main()
