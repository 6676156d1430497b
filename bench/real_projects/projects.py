"""CMake projects from Debian's source packages, each in a git repository with a file to read."""

import json
import os
import re
import shutil
import subprocess
import time
from dataclasses import dataclass
from pathlib import Path
from typing import Any, Union

SPIN = "{{ static volatile long spins; while (spins < {}) spins = spins + 1; }}"
# A line of each kind of input, with a number in it.
INPUTS = {
    "md": ("", "## Part {0}\n\nSome *text* with a [link](to/{0}) and `code`.\n\n- item {0}\n\n",
           ""),
    "xml": ("<all>\n", '<item id="{0}" kind="a&amp;b"><name>Item {0}</name></item>\n', "</all>\n"),
    "json": ("[\n", '{{"id": {0}, "name": "Item {0}", "sizes": [1.5, {0}]}},\n', "null]\n"),
    "yaml": ("", "- id: {0}\n  name: Item {0}\n  sizes: [1.5, {0}]\n", ""),
    "txt": ("", "Größere Übung Nummer {0}, für die Prüfung.\n", ""),
}


@dataclass(frozen=True)
class Package:
    name: str
    # The benchmark's words. {input} stands for a file of `lines` entries of the kind `reads`.
    command: str
    reads: str
    lines: int
    # Where a slowdown is planted.
    file: str
    function: str
    options: tuple[str, ...] = ()
    # Where its CMakeLists.txt lies.
    folder: str = "."


CMARK = Package("cmark", "cmark_exe {input}", "md", 10_000, "src/blocks.c", "cmark_parser_finish",
                ("-DCMARK_TESTS=OFF", "-DCMARK_SHARED=OFF"))
PACKAGES = [
    CMARK,
    Package("brotli", "brotli -c -q 4 {input}", "xml", 60_000, "c/enc/encode.c",
            "BrotliEncoderDestroyInstance", ("-DBROTLI_DISABLE_TESTS=ON",)),
    Package("expat", "xmlwf {input}", "xml", 100_000, "expat/lib/xmlparse.c", "XML_ParserFree",
            ("-DEXPAT_BUILD_TESTS=OFF", "-DEXPAT_BUILD_DOCS=OFF", "-DEXPAT_DTD=OFF"), "expat"),
    Package("zopfli", "zopfli -c --i1 {input}", "xml", 500, "src/zopfli/gzip_container.c",
            "ZopfliGzipCompress"),
    Package("lz4", "lz4cli -9 -c {input}", "xml", 40_000, "lib/lz4frame.c", "LZ4F_compressEnd",
            folder="build/cmake"),
    Package("pcre2", "pcre2grep -c [a-z]+.[0-9]+9 {input}", "xml", 10_000, "src/pcre2_compile.c",
            "pcre2_code_free", ("-DPCRE2_BUILD_TESTS=OFF",)),
    Package("libyaml", "run-parser {input}", "yaml", 20_000, "src/api.c", "yaml_parser_delete"),
    Package("json-c", "json_parse {input}", "json", 20_000, "json_tokener.c", "json_tokener_free",
            ("-DBUILD_TESTING=OFF",)),
    Package("uchardet", "uchardet {input}", "txt", 4_000, "src/uchardet.cpp", "uchardet_data_end"),
    Package("yaml-cpp", "yaml-cpp-parse {input}", "yaml", 1_500, "src/parse.cpp", "Load",
            ("-DYAML_CPP_BUILD_TESTS=OFF",)),
]


def run(*command: Union[str, Path], folder: Path = Path()) -> str:
    done = subprocess.run(command, cwd=folder, text=True, capture_output=True, check=False)
    if done.returncode != 0:
        raise RuntimeError(f"{command} failed:\n{done.stdout}{done.stderr}")
    return done.stdout


def git(folder: Path, *arguments: str) -> str:
    return run("git", "-C", folder, "-c", "user.name=Test", "-c", "user.email=test@example.invalid",
               *arguments).strip()


def unpack(package: Package, downloads: Path, to: Path) -> None:
    """The lists are private, so that the machine's own apt set-up stays as it is."""
    apt = downloads / "apt"
    private = ["apt-get", "-qq", f"-oDir::Etc::SourceList={apt}/sources.list",
               f"-oDir::Cache={apt}", f"-oDir::Etc::SourceParts={apt}/parts",
               f"-oDir::State::Lists={apt}/lists"]
    if not (apt / "lists" / "lock").exists():
        for folder in "parts", "lists/partial":
            (apt / folder).mkdir(parents=True, exist_ok=True)
        lines = run("apt-get", "indextargets", "--format", "deb-src $(REPO_URI) $(RELEASE) main",
                    "Label: Debian", "Identifier: Packages").splitlines()
        (apt / "sources.list").write_text("".join(f"{line}\n" for line in sorted(set(lines))))
        run(*private, "update")
    run(*private, "source", "--download-only", "--only-source", package.name, folder=downloads)
    run("dpkg-source", "--no-check", "--no-copy", "-x",
        max(downloads.glob(f"{package.name}_*.dsc")), to)
    # It holds the files as they were before Debian's patches.
    shutil.rmtree(to / ".pc", ignore_errors=True)


@dataclass(frozen=True)
class Gated:
    seconds: float
    results: Any

    @property
    def figure(self) -> Any:
        figures = self.results["figures"]
        if not any(figure["baseline"] or "unchanged" in figure for figure in figures):
            raise RuntimeError(f"nothing was compared: {self.results}")
        return figures[0]


class Repository:
    def __init__(self, package: Package, downloads: Path, folder: Path,
                 with_benchmark: bool = True) -> None:
        self.package = package
        self.root = folder / package.name
        folder.mkdir(parents=True, exist_ok=True)
        unpack(package, downloads, self.root)
        head, line, tail = INPUTS[package.reads]
        self.input = f"bench-input.{package.reads}"
        (self.root / package.folder / self.input).write_text(
            head + "".join(line.format(n) for n in range(package.lines)) + tail, encoding="latin-1")
        command = package.command.format(input=f"${{CMAKE_CURRENT_SOURCE_DIR}}/{self.input}")
        if with_benchmark:
            self.append(f"{package.folder}/CMakeLists.txt", "\nfind_package(Benchgate REQUIRED)\n"
                        f"enable_testing()\nadd_benchmark(work COMMAND {command})\n")
        self.git("init")
        self.git("add", "--all", "--force")
        self.commit("The package")

    def git(self, *arguments: str) -> str:
        return git(self.root, *arguments)

    def commit(self, message: str) -> str:
        self.git("commit", "--all", "--allow-empty", "--message", message)
        return self.git("rev-parse", "HEAD")

    def append(self, name: str, text: str) -> None:
        with (self.root / name).open("a", encoding="utf-8") as file:
            file.write(text)

    def slow_down(self, spins: int = 100_000_000) -> None:
        """The package's function spins at its first call."""
        file = self.root / self.package.file
        opening = rf"\b{self.package.function}\s*\([^;{{}}()]*\)\s*(?:\w[^;{{}}]*;\s*)*{{"
        text, found = re.subn(opening, rf"\g<0>{SPIN.format(spins)}",
                              file.read_text(encoding="latin-1"))
        if not found:
            raise RuntimeError(f"{file} doesn't define {self.package.function}")
        file.write_text(text, encoding="latin-1")

    def configure(self, build: Path, prefix: Path) -> None:
        run("cmake", "-S", self.root / self.package.folder, "-B", build, "-G", "Ninja",
            "-DCMAKE_BUILD_TYPE=RelWithDebInfo", f"-DCMAKE_PREFIX_PATH={prefix}",
            *self.package.options)


def gate(build: Path, reference: str, **variables: str) -> Gated:
    start = time.perf_counter()
    subprocess.run(["ctest", "--test-dir", build, "-L", "bench"], capture_output=True, check=False,
                   env={**os.environ, **variables, "BENCHGATE_AGAINST": reference})
    return Gated(time.perf_counter() - start,
                 json.loads((build / "bench-results" / "results.json").read_text()))
