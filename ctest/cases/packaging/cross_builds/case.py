"""The runner is built and run against musl, and compiled and linked for macOS on arm64.

CASE_ZIG names zig, whose compiler has the libraries of both systems.
"""

import os
import platform

from consumer import gate_holds, libraries_from_source
from harness import CHECKOUT, Case, skip
from two_commits import project, run_checks

if "CASE_ZIG" not in os.environ:
    skip("CASE_ZIG is not set")


def built_for(target, *options):
    case = Case()
    case.environment["PKG_CONFIG_LIBDIR"] = "/no/such/folder"
    for name, words in (("cc", f"cc -target {target}"), ("c++", f"c++ -target {target}"),
                        ("ar", "ar"), ("ranlib", "ranlib")):
        case.write(name, f'#!/bin/sh\nexec "{os.environ["CASE_ZIG"]}" {words} "$@"\n')
        (case.source / name).chmod(0o755)
    tools = {"C_COMPILER": "cc", "CXX_COMPILER": "c++", "AR": "ar", "RANLIB": "ranlib"}
    case.run("cmake", "-S", CHECKOUT, "-B", case.build, "-G", "Ninja", "-DCMAKE_BUILD_TYPE=None",
             *(f"-DCMAKE_{key}={case.source / name}" for key, name in tools.items()),
             "-DCMAKE_CXX_FLAGS=-g0", *libraries_from_source(case), *options).passes()
    case.make().passes()
    return case


def musl():
    built = built_for(f"{platform.machine()}-linux-musl")
    prefix = built.scratch / "prefix"
    built.run("cmake", "--install", built.build, "--prefix", prefix).passes()
    runner = prefix / "bin/benchgate"
    assert b"GLIBC_" not in runner.read_bytes()
    built.run(runner, "selftest").passes()
    built.run(runner, "doctor").passes().says("does without MEASURE allocations", "shared-core")
    case = project("add_benchmark(steps COMMAND cat ${CMAKE_SOURCE_DIR}/work.txt COUNT .)", "NONE")
    gate_holds(case.ready(f"-DCMAKE_PREFIX_PATH={prefix}"), "steps/count")
    case.commit("One step")
    case.run(runner, "against", "--run", "cat work.txt",
             BENCHGATE_SKIP_UNCHANGED="1").passes().says("1 unchanged")
    case.write("work.txt", "step\nstep\n")
    case.run(runner, "against").exits(1).says("MORE")


# zig has the header of this library of the system's, but not the stub to link with.
ICONV = """--- !tapi-tbd
tbd-version: 4
targets: [ arm64-macos ]
install-name: '/usr/lib/libiconv.2.dylib'
exports:
  - targets: [ arm64-macos ]
    symbols: [ _iconv, _iconv_close, _iconv_open ]
...
"""


def macos():
    system = Case().source
    (system / "libiconv.tbd").write_text(ICONV)
    # CMake wants install_name_tool, but only installing would run it.
    built = built_for("aarch64-macos", "-DCMAKE_SYSTEM_NAME=Darwin",
                      "-DCMAKE_INSTALL_NAME_TOOL=/bin/false", f"-DIconv_INCLUDE_DIR={system}",
                      "-DIconv_LIBRARY=iconv", f"-DCMAKE_EXE_LINKER_FLAGS=-L{system}")
    built.run("file", built.build / "bin/benchgate").says("Mach-O 64-bit arm64")


run_checks(musl, macos)
