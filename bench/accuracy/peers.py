"""Two usual ways to say whether a commit is slower, on the builds that Benchgate compared."""

import json
import math
import shlex
import statistics
from pathlib import Path

from programs import Program
from project import Project, Verdict, run

RUNS = 20
COMPARE_PY = Path("/usr/share/benchmark/compare.py")


def times_of(project: Project, program: Program, of_reference: bool) -> list[float]:
    """A block of runs under hyperfine, or of a Google Benchmark program's own repetitions."""
    command = project.command(program, "a" if of_reference else "b")
    if program.times_itself:
        report = json.loads(run(*command, f"--benchmark_repetitions={RUNS}",
                                "--benchmark_min_time=0.015", "--benchmark_format=json"))
        return [entry["real_time"] for entry in report["benchmarks"]
                if entry["run_type"] == "iteration"]
    export = project.build / "hyperfine.json"
    run("hyperfine", "-N", "--warmup", "1", "--runs", str(RUNS), "--export-json", export,
        shlex.join(command))
    return [float(time) for time in json.loads(export.read_text())["results"][0]["times"]]


def student_tail(statistic: float, freedom: float) -> float:
    """The chance that Student's t exceeds a positive statistic, by the midpoint rule."""
    scale = math.exp(math.lgamma((freedom + 1) / 2) - math.lgamma(freedom / 2))
    start = math.atan(statistic / math.sqrt(freedom))
    width = (math.pi / 2 - start) / 1000
    area: float = sum(math.cos(start + (i + 0.5) * width) ** (freedom - 1) for i in range(1000))
    return scale * area * width / math.sqrt(math.pi)


def welch_is_red(before: list[float], after: list[float], tolerance: float) -> bool:
    """Red when the means differ by more than the tolerance, and at p < 0.01 on one side."""
    difference = statistics.mean(after) - statistics.mean(before)
    if difference <= tolerance * statistics.mean(before):
        return False
    shares = [statistics.variance(times) / len(times) for times in (before, after)]
    freedom = sum(shares) ** 2 / sum(share ** 2 / (len(before) - 1) for share in shares)
    return student_tail(difference / math.sqrt(sum(shares)), freedom) < 0.01


def u_test_p_values(times: dict[str, list[list[float]]], scratch: Path) -> dict[str, float]:
    """From Google Benchmark's own compare.py, given each program's times as repetitions."""
    reports = [scratch / "before.json", scratch / "after.json"]
    for side, report in enumerate(reports):
        report.write_text(json.dumps({"context": {}, "benchmarks": [
            {"name": name, "run_name": name, "run_type": "iteration", "real_time": time,
             "cpu_time": time, "time_unit": "ms"}
            for name, sides in times.items() for time in sides[side]]}))
    run("/usr/bin/python3", COMPARE_PY, "--dump_to_json", scratch / "compared.json", "benchmarks",
        *reports)
    return {entry["name"]: entry["utest"]["time_pvalue"]
            for entry in json.loads((scratch / "compared.json").read_text()) if entry["utest"]}


def peers_verdicts(project: Project, programs: list[Program],
                   tolerance: float) -> dict[str, list[Verdict]]:
    """Each is red when its test finds a difference, and the means differ by over the tolerance."""
    times = {program.name: [times_of(project, program, side) for side in (True, False)]
             for program in programs}
    p_values = u_test_p_values(times, project.build)
    verdicts: dict[str, list[Verdict]] = {"hyperfine with a t-test": [], "compare.py": []}
    for name, (before, after) in times.items():
        change = statistics.mean(after) / statistics.mean(before) - 1
        reds = [welch_is_red(before, after, tolerance),
                p_values[name] < 0.05 and change > tolerance]
        for own, red in zip(verdicts.values(), reds):
            own.append(Verdict(name, "regressed" if red else "ok", change=change))
    return verdicts
