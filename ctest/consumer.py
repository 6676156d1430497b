"""What the cases about ways in and build set-ups share."""

from typing import Any

from harness import Case, Word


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


def cache_names(case: Case) -> set[str]:
    lines = (case.build / "CMakeCache.txt").read_text(encoding="utf-8").splitlines()
    return {line.split(":")[0] for line in lines if line and line[0] not in "#/"}
