"""Conan builds the recipe with the system's libraries, and the package gates a new project."""

import shutil

from consumer import declared_tests, gate_holds
from harness import CHECKOUT, Case, doc_blocks, skip

if not shutil.which("conan"):
    skip("conan is not on the PATH")

case = Case()
home = case.scratch / "conan"
case.environment["CONAN_HOME"] = str(home)
case.run("conan", "profile", "detect").passes()
# With no remote, Conan asks no server. An unoptimised runner builds sooner.
case.run("conan", "remote", "remove", "*").passes()
profile = ["--profile:build", CHECKOUT / "cmake/conan/system-libraries",
           "--settings:build", "build_type=Debug"]
case.run("conan", "create", CHECKOUT / "cmake/conan", "--build-require", *profile,
         "--conf:build", "tools.build:cxxflags=['-g0']").passes()

[conanfile] = doc_blocks("docs/guides/install.md", "ini")
case.write("conanfile.txt", conanfile)
case.write("work.txt", "step\n")
case.commit("One step")
case.run("conan", "install", ".", "--output-folder", case.build, *profile).passes()
case.ready("-DCMAKE_PREFIX_PATH=", "-DCMAKE_BUILD_TYPE=Release",
           f"-DCMAKE_TOOLCHAIN_FILE={case.build}/conan_toolchain.cmake")
runner = declared_tests(case)["bench.main.steps"]["command"][0]
assert runner.startswith(str(home)), runner
gate_holds(case, "steps/count")

# The reference finds the package through the toolchain that Conan wrote.
case.write("work.txt", "step\nstep\n")
case.ctest(BENCHGATE_AGAINST="main").fails().says("MORE COUNT steps/count")
