"""What the cases about ways in and build set-ups share."""

import os
import shutil
from pathlib import Path
from typing import Any

from harness import Case, Word, skip


def gate_holds(case: Case, figure: str, *flags: Word, **env: Any) -> None:
    """Save, green, red, green. The figure must count the lines of the project's work.txt."""
    case.write("work.txt", "step\n")
    case.save(*flags, **env).passes()
    case.ctest(*flags, **env).passes()
    assert case.verdicts()[figure] == "ok", case.verdicts()
    case.write("work.txt", "step\nstep\n")
    case.ctest(*flags, **env).fails().says(f"MORE COUNT {figure}")
    case.write("work.txt", "step\n")
    case.ctest(*flags, **env).passes()


def declared_tests(case: Case, *flags: Word) -> dict[str, Any]:
    """What an IDE is told about each test, by name."""
    shown = case.run("ctest", "--test-dir", case.build, "--show-only=json-v1", *flags).passes()
    return {test["name"]: test for test in shown.json()["tests"]}


def libraries_from_source(case: Case) -> list[str]:
    """Options for building the runner. CASE_LIBRARY_SOURCES holds Debian's source archives."""
    if "CASE_LIBRARY_SOURCES" not in os.environ:
        skip("CASE_LIBRARY_SOURCES is not set")
    options = ["-DBENCHGATE_FETCH_LIBRARIES=ON", "-DFETCHCONTENT_FULLY_DISCONNECTED=ON"]
    for name in "fmt", "pugixml", "rapidjson", "cli11", "pcre2", "utf8proc":
        archive = next(Path(os.environ["CASE_LIBRARY_SOURCES"]).glob(f"{name}*.orig.tar.?z"))
        shutil.unpack_archive(archive, case.scratch / name)
        options.append(f"-DFETCHCONTENT_SOURCE_DIR_{name.upper()}="
                       f"{next((case.scratch / name).iterdir())}")
    return options


def cache_names(case: Case) -> set[str]:
    lines = (case.build / "CMakeCache.txt").read_text(encoding="utf-8").splitlines()
    return {line.split(":")[0] for line in lines if line and line[0] not in "#/"}
