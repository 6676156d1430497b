"""vcpkg builds the overlay port with the system's libraries, and it gates a new project."""

import json
import os
import platform
from pathlib import Path

from consumer import declared_tests, gate_holds
from harness import CHECKOUT, Case, doc_blocks, skip

case = Case()
port = json.loads((CHECKOUT / "cmake/vcpkg/benchgate/vcpkg.json").read_text())
case.benchgate("--version").passes().says(port["version"])
if "CASE_VCPKG" not in os.environ:
    skip("CASE_VCPKG names no conda prefix that has vcpkg")
root = Path(os.environ["CASE_VCPKG"], "share/vcpkg")

# Empty ports are vcpkg's way to leave a library to the system.
for library in [each if isinstance(each, str) else each["name"]
                for each in port["dependencies"] if "host" not in each]:
    assert (root / "ports" / library).is_dir(), f"vcpkg has no port {library}"
    case.write(f"../system/{library}/vcpkg.json", json.dumps({"name": library, "version": "0"}))
    case.write(f"../system/{library}/portfile.cmake", "set(VCPKG_POLICY_EMPTY_PACKAGE enabled)\n")
# An unoptimised runner builds sooner.
case.write("../triplets/quick.cmake", f"""
set(VCPKG_TARGET_ARCHITECTURE {"arm64" if platform.machine() == "aarch64" else "x64"})
set(VCPKG_CMAKE_SYSTEM_NAME Linux)
set(VCPKG_CRT_LINKAGE dynamic)
set(VCPKG_LIBRARY_LINKAGE static)
set(VCPKG_CMAKE_CONFIGURE_OPTIONS -DCMAKE_BUILD_TYPE=None)
""")

[manifest] = [block for block in doc_blocks("docs/guides/install.md", "json")
              if "dependencies" in block]
case.write("vcpkg.json", manifest)
installed = case.scratch / "installed"
case.run(root.parents[1] / "bin/vcpkg", "install", "--triplet=quick", "--host-triplet=quick",
         f"--overlay-ports={CHECKOUT}/cmake/vcpkg", f"--overlay-ports={case.scratch}/system",
         f"--overlay-triplets={case.scratch}/triplets", f"--x-install-root={installed}",
         f"--x-buildtrees-root={case.scratch}/trees", f"--x-packages-root={case.scratch}/packages",
         f"--downloads-root={case.scratch}/downloads", "--no-downloads", "--binarysource=clear",
         "--enforce-port-checks", VCPKG_ROOT=root, VCPKG_DISABLE_METRICS="1",
         VCPKG_FORCE_SYSTEM_BINARIES="1").passes().says("find_package(Benchgate REQUIRED)")

case.write("work.txt", "step\n")
case.commit("One step")
case.ready(f"-DCMAKE_TOOLCHAIN_FILE={root}/scripts/buildsystems/vcpkg.cmake",
           "-DVCPKG_MANIFEST_INSTALL=OFF", f"-DVCPKG_INSTALLED_DIR={installed}",
           "-DVCPKG_TARGET_TRIPLET=quick", "-DCMAKE_PREFIX_PATH=")
runner = declared_tests(case)["bench.main.steps"]["command"][0]
assert runner == f"{installed}/quick/tools/benchgate/benchgate", runner
gate_holds(case, "steps/count")

case.write("work.txt", "step\nstep\n")
case.ctest(BENCHGATE_AGAINST="main").fails().says("MORE COUNT steps/count")
