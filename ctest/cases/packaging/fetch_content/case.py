"""FetchContent from a git URL, in a cross build: the benchmark is emulated, the runner is not.

One case tries both, because each needs a build of the runner.
"""

import shutil

from consumer import declared_tests, gate_holds
from harness import CHECKOUT, Case, skip

upstream = Case("upstream")
for folder in ["cmake", "src", "docs"]:
    shutil.copytree(CHECKOUT / folder, upstream.source / folder)
shutil.copy(CHECKOUT / "CMakeLists.txt", upstream.source)
upstream.commit("Benchgate")

case = Case()
cross = shutil.which("aarch64-linux-gnu-g++") and shutil.which("qemu-aarch64")
if cross:
    # As an SDK's set-up script leaves them.
    case.environment.update(CXX="aarch64-linux-gnu-g++", PKG_CONFIG_LIBDIR="/no/such/sysroot",
                            CMAKE_TOOLCHAIN_FILE=str(case.source / "aarch64.cmake"))
case.ready(f"-DREPOSITORY={upstream.source.as_uri()}",
           "-DBENCHGATE_RUNNER_ARGS=-DCMAKE_BUILD_TYPE=None")
gate_holds(case, "steps/count")
assert case.verdicts()["timed/time_ms"] == "ok", case.verdicts()
case.commit("One step")
case.write("work.txt", "step\nstep\n")
case.ctest("-R", "steps", BENCHGATE_AGAINST="main").fails().says("MORE COUNT steps/count")
runner = declared_tests(case)["bench.main.steps"]["command"][0]
case.run(runner, "against", "-B", case.build, "-R", "steps").exits(1).says("MORE")
if not cross:
    skip("FetchContent works; the cross build needs g++-aarch64-linux-gnu and qemu-user")

case.run("file", case.build / "steps").says("aarch64")
assert runner.endswith("/runner/bin/benchgate"), runner
