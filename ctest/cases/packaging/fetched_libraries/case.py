"""With no library on the system, the runner builds from their sources: offline, with clang."""

import shutil

from consumer import libraries_from_source
from harness import CHECKOUT, Case

case = Case()
options = libraries_from_source(case)
if shutil.which("clang++"):
    options.append("-DCMAKE_CXX_COMPILER=clang++")
case.run("cmake", "-S", CHECKOUT, "-B", case.build, "-G", "Ninja", "-DCMAKE_BUILD_TYPE=None",
         *options).passes()
case.make().passes()

prefix = case.scratch / "prefix"
case.run("cmake", "--install", case.build, "--prefix", prefix).passes()
assert not list(prefix.rglob("*pcre2*")), "a library was installed too"
runner = prefix / "bin" / "benchgate"
case.run("ldd", runner).passes().never_says("fmt").never_says("pugi").never_says("pcre")
case.run(runner, "selftest").passes()
