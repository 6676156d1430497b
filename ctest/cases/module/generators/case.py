"""Each generator under each CMake, with gcc and clang in turn, in a path with spaces and accents.

CASE_OTHER_CMAKES lists the bin folders of further CMake versions, apart by colons.
"""

import itertools
import os
import shutil

from consumer import gate_holds
from harness import Case

compilers = itertools.cycle([name for name in ["g++", "clang++"] if shutil.which(name)])
cmakes = ["", *filter(None, os.environ.get("CASE_OTHER_CMAKES", "").split(":"))]

for folder, generator in itertools.product(cmakes,
                                           ["Unix Makefiles", "Ninja", "Ninja Multi-Config"]):
    case = Case("mon répertoire (1)")
    if folder:
        case.environment["PATH"] = f"{folder}:{os.environ['PATH']}"
    compiler = next(compilers)
    print(case.run("cmake", "--version").stdout.splitlines()[0], generator, compiler, flush=True)
    several = generator == "Ninja Multi-Config"
    case.configure(f"-DCMAKE_CXX_COMPILER={compiler}", "-Werror=dev", "-Werror=deprecated",
                   *([] if several else ["-DCMAKE_BUILD_TYPE=Release"]),
                   generator=generator).passes().never_says("Warning")

    def build(target, config="Release"):
        return case.run("cmake", "--build", case.build, "--config", config, "--target", target)

    case.write("work.txt", "step\n")
    build("bench-save").passes()
    assert "# config: Release" in case.read("baselines/main.txt")
    build("bench-check").passes().says("2 ok", "1 guard held")
    gate_holds(case, "steps/count", *(["-C", "Release"] if several else []))
    if several:
        build("all", "Debug").passes()
        case.ctest("-C", "Debug").fails().says("configuration Release", "Debug")
        assert case.verdicts() == {"timed/time_ms": "unjudged", "steps/count": "ok"}
