"""A CMake project of corpus programs in a git repository, gated through CTest."""

import json
import os
import re
import shutil
import statistics
import subprocess
import time
from dataclasses import dataclass
from pathlib import Path
from typing import Union

from programs import CORPUS, Program, Version


@dataclass(frozen=True)
class Benchgate:
    runner: Path
    checkout: Path


@dataclass(frozen=True)
class Verdict:
    program: str
    word: str
    # Of its whole test.
    seconds: float = 0
    change: float = 0
    method: str = ""
    layouts: int = 0
    run_ms: float = 0


def run(*command: Union[str, Path]) -> str:
    done = subprocess.run(command, text=True, capture_output=True, check=False)
    if done.returncode != 0:
        raise RuntimeError(f"{command} failed:\n{done.stdout}{done.stderr}")
    return done.stdout


class Project:
    def __init__(self, folder: Path, benchgate: Benchgate) -> None:
        self.benchgate = benchgate
        self.source, self.build = folder / "source", folder / "build"
        self.source.mkdir(parents=True)
        for name in ("CMakeLists.txt", "driver.h", "fill.c"):
            shutil.copy(CORPUS / name, self.source)
        self.git("init")

    def git(self, *arguments: str) -> str:
        return run("git", "-C", self.source, "-c", "user.name=Test", "-c",
                   "user.email=test@example.invalid", *arguments).strip()

    def commit(self, versions: list[Version]) -> str:
        """Commits these versions, builds them, and gives the commit."""
        files = {name: text for version in versions for name, text in version.files().items()}
        files["programs.cmake"] = "".join(
            f"set(keywords {program.keywords})\n"
            f"{program.kind}({program.name} {program.arguments})\n"
            for program in (version.program for version in versions))
        for path in self.source.glob("*_added_*.c"):
            if path.name not in files:
                path.unlink()
        for name, text in files.items():
            path = self.source / name
            if not path.exists() or path.read_text() != text:
                path.write_text(text)
        self.git("add", "--all")
        self.git("commit", "--allow-empty", "--message", "A change")
        if not self.build.exists():
            run("cmake", "-S", self.source, "-B", self.build, "-G", "Ninja",
                "-DCMAKE_BUILD_TYPE=RelWithDebInfo",
                f"-DBENCHGATE_CHECKOUT={self.benchgate.checkout}",
                f"-DBENCHGATE_EXECUTABLE={self.benchgate.runner}")
        run("cmake", "--build", self.build)
        return self.git("rev-parse", "HEAD")

    def command(self, program: Program, slot: str = "") -> list[str]:
        """In the slot "a" or "b", or else in the project's own build."""
        home = self.build / "benchgate" / "sides" / slot if slot else self.build.parent
        if program.kind == "script":
            return [*program.arguments.split()[1:], str(home / "source" / program.file)]
        return [str(home / "build" / program.name)]

    def calibrated(self, programs: list[Program]) -> list[Version]:
        """With the rounds that make a run last as it should."""
        def seconds(program: Program, rounds: int) -> float:
            start = time.perf_counter()
            run(*self.command(program), str(rounds))
            return time.perf_counter() - start

        def version_of(program: Program) -> Version:
            if program.times_itself:
                return Version(program)
            # Each long run is set against the short one beside it, as the machine's speed drifts.
            runs = [(seconds(program, 1), seconds(program, 601)) for _ in range(9)]
            each = statistics.median((long - short) / 600 for short, long in runs)
            start_up = statistics.median(600 * short / (long - short) for short, long in runs)
            return Version(program, round(program.seconds / each - start_up), start_up)

        self.commit([Version(program) for program in programs])
        return [version_of(program) for program in programs]

    def gate(self, reference: str, **variables: str) -> list[Verdict]:
        """The verdicts on the times, against that commit. `variables` lack their BENCHGATE_."""
        settings = {f"BENCHGATE_{name}": value for name, value in variables.items()}
        # It is the statistics that are scored, even where a change leaves a program as it was.
        settings["BENCHGATE_SKIP_UNCHANGED"] = "0"
        output = subprocess.run(["ctest", "--test-dir", self.build, "-L", "bench"], text=True,
                                env={**os.environ, **settings, "BENCHGATE_AGAINST": reference},
                                capture_output=True, check=False).stdout
        seconds = dict(re.findall(r"#\d+: bench\.main\.(\S+) .* (\S+) sec", output))
        results = json.loads((self.build / "bench-results" / "results.json").read_text())
        verdicts = []
        for figure in results["figures"]:
            if "paired" not in figure:
                raise RuntimeError(f"{figure['row']} was not compared: {figure.get('note')}")
            if figure["metric"] == "time_ms":
                verdicts.append(Verdict(figure["benchmark"], figure["verdict"],
                                        float(seconds.get(figure["row"]) or
                                              seconds[figure["benchmark"]]),
                                        figure["change"], figure["paired"]["method"],
                                        figure["paired"].get("layouts", 0), figure["value"]))
        return verdicts
