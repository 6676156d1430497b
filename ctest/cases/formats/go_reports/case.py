"""The real `go test` gives the same figures with -v and with -json, on any number of processors."""

import shutil

from harness import Case, skip

if not shutil.which("go"):
    skip("go is not installed")
case = Case()
case.write("go.mod", "module example.invalid/sums\ngo 1.18\n")
case.environment.update(GOTOOLCHAIN="local", GOPROXY="off")
case.environment.setdefault("GOCACHE", str(case.scratch / "cache"))

for processors in "1", "2":
    for flag in "-v", "-json":
        report = case.run("go", "test", "-vet=off", flag, "-bench=.", "-benchtime=5x",
                          GOMAXPROCS=processors).passes().stdout
        figures = case.figures(case.benchgate("import", "-", stdin=report.encode()).passes().json())
        assert {name: figure["value"] for name, figure in figures.items()} == {
            "BenchmarkCopy/size-64/time_ms": 5, "BenchmarkCopy/gpu-2/time_ms": None,
            "BenchmarkLate/time_ms": None, "BenchmarkTalk/time_ms": 7}, report

case.write("base.txt", "program time_ms\nBenchmarkCopy/gpu-2 1\nBenchmarkLate 1\nBenchmarkTalk 7\n")
case.benchgate("check", "--rows", "-", "--baseline", "base.txt",
               stdin=report.encode()).passes().says("1 ok, 1 new, 2 unjudged", "no gpu")
