"""Drives one consumer project as its user would, in a scratch folder outside the checkout."""

import atexit
import json
import os
import re
import shutil
import subprocess
import sys
import tempfile
from pathlib import Path
from typing import Any, NoReturn, Optional, Union

CHECKOUT = Path(__file__).resolve().parent.parent
PREFIX = Path(os.environ["CASE_PREFIX"])
BENCHGATE = PREFIX / "bin" / "benchgate"
# The runner has the POSIX back end, which neither traces nor pins.
IS_PORTABLE = os.environ.get("CASE_OS") == "posix"

Word = Union[str, Path]


def skip(reason: str) -> NoReturn:
    print(f"skipped: {reason}")
    sys.exit(77)


def skip_if_portable(lack: str) -> None:
    if IS_PORTABLE:
        skip(f"the portable back end does without {lack}")


def doc_blocks(page: str, language: str) -> list[str]:
    """A manual page's code blocks of one language, so that a case runs what users read."""
    text = (CHECKOUT / page).read_text(encoding="utf-8")
    return re.findall(rf"^```{language}\n(.*?)^```$", text, re.MULTILINE | re.DOTALL)


class Ran:
    """A finished command. Each check returns it, so that checks chain."""

    def __init__(self, done: "subprocess.CompletedProcess[bytes]") -> None:
        self.command = " ".join(map(str, done.args))
        self.status = done.returncode
        self.stdout = done.stdout.decode(errors="replace")
        self.output = self.stdout + done.stderr.decode(errors="replace")

    def _check(self, holds: bool, wanted: str) -> "Ran":
        assert holds, f"expected {wanted}\n$ {self.command}\n{self.output}\n[exit {self.status}]"
        return self

    def passes(self) -> "Ran":
        return self.exits(0)

    def fails(self) -> "Ran":
        return self._check(self.status != 0, "a failure")

    def exits(self, status: int) -> "Ran":
        return self._check(self.status == status, f"exit status {status}")

    def says(self, *texts: str) -> "Ran":
        """White space is evened out, because CMake wraps its messages."""
        for text in texts:
            self._check(" ".join(text.split()) in " ".join(self.output.split()), repr(text))
        return self

    def never_says(self, text: str) -> "Ran":
        return self._check(text not in self.output, f"no {text!r}")

    def json(self) -> Any:
        return json.loads(self.stdout)


class Case:
    """A copy of the calling case's folder in `source`, with `build` beside it."""

    def __init__(self, folder_name: str = "project") -> None:
        self.scratch = Path(tempfile.mkdtemp(prefix="case-")).resolve()
        atexit.register(shutil.rmtree, self.scratch, ignore_errors=True)
        self.source = self.scratch / folder_name
        self.build = self.scratch / f"{folder_name}-build"
        shutil.copytree(Path(sys.argv[0]).parent, self.source)
        inherited = ("BENCHGATE_", "CCACHE_", "GITHUB_", "GIT_", "CTEST_", "MAKEFLAGS", "NO_COLOR")
        self.environment = {k: v for k, v in os.environ.items() if not k.startswith(inherited)}
        # Most cases make their times up, and the speed of this host must not excuse those.
        self.environment["BENCHGATE_YARDSTICK"] = "0"
        # Nor is there a cause to find for them.
        self.environment["BENCHGATE_EXPLAIN"] = "0"
        # And many compare a commit with itself, to see how it is measured.
        self.environment["BENCHGATE_SKIP_UNCHANGED"] = "0"

    def run(self, *command: Word, stdin: bytes = b"", **env: Word) -> Ran:
        """Runs in `source`. Keyword arguments are environment variables."""
        return Ran(subprocess.run(command, cwd=self.source, input=stdin, capture_output=True,
                                  env={**self.environment, **{k: str(v) for k, v in env.items()}},
                                  check=False))

    def benchgate(self, *arguments: Word, stdin: bytes = b"", **env: Word) -> Ran:
        return self.run(BENCHGATE, *arguments, stdin=stdin, **env)

    def configure(self, *arguments: Word, generator: str = "Ninja") -> Ran:
        return self.run("cmake", "-S", self.source, "-B", self.build, "-G", generator,
                        f"-DCMAKE_PREFIX_PATH={PREFIX}", *arguments)

    def make(self, target: str = "all", **env: Any) -> Ran:
        return self.run("cmake", "--build", self.build, "--target", target, **env)

    def ready(self, *arguments: Word) -> "Case":
        """Configures and builds."""
        self.configure(*arguments).passes()
        self.make().passes()
        return self

    def ctest(self, *arguments: Word, **env: Any) -> Ran:
        return self.run("ctest", "--test-dir", self.build, "-L", "bench", "--no-tests=error",
                        "--verbose", *arguments, **env)

    def save(self, *arguments: Word, **env: Any) -> Ran:
        return self.ctest(*arguments, BENCHGATE_MODE="save", **env)

    def git(self, *arguments: Word) -> Ran:
        return self.run("git", "-c", "user.name=Test", "-c", "user.email=test@example.invalid",
                        "-c", "protocol.file.allow=always", *arguments).passes()

    def commit(self, message: str) -> None:
        """Commits everything in `source`, making the repository first if need be."""
        if not (self.source / ".git").exists():
            self.git("init", "--initial-branch=main")
        self.git("add", "--all")
        self.git("commit", "--allow-empty", "--message", message)

    def read(self, name: str) -> str:
        return (self.source / name).read_text(encoding="utf-8")

    def write(self, name: str, text: str) -> None:
        path = self.source / name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_text(text, encoding="utf-8")

    def edit(self, name: str, old: str, new: str) -> None:
        text = self.read(name)
        assert old in text, f"{name} has no {old!r}:\n{text}"
        self.write(name, text.replace(old, new))

    def add_quick_clock(self) -> None:
        self.write("quick_clock.cpp", (CHECKOUT / "ctest/quick_clock.cpp").read_text("utf-8"))

    def slot(self, side: str = "a") -> Path:
        """That of the reference, or with "b" of the candidate."""
        return self.build / "benchgate" / "sides" / side

    def built_in_slot(self, name: str, side: str = "a") -> Path:
        return self.slot(side) / self.build.name / name

    def report(self, name: str) -> str:
        return (self.build / "bench-results" / name).read_text(encoding="utf-8")

    def results(self) -> Any:
        return json.loads(self.report("results.json"))

    def figures(self, results: Optional[Any] = None) -> dict[str, Any]:
        """The figures of `results`, or of the latest run, by "row/metric"."""
        return {f"{f['row']}/{f['metric']}": f for f in (results or self.results())["figures"]}

    def verdicts(self) -> dict[str, str]:
        return {name: figure["verdict"] for name, figure in self.figures().items()}
