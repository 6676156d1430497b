"""A moved prefix, CPack's .tar.gz and its .deb each serve a project that has no compiler."""

import os
import shutil

from consumer import declared_tests, gate_holds
from harness import Case

case = Case()
case.environment.update(CC="/no/compiler", CXX="/no/compiler")
benchgate_build = os.environ["CASE_BUILD"]


def serves(prefix):
    shutil.rmtree(case.build, ignore_errors=True)
    case.ready(f"-DCMAKE_PREFIX_PATH={prefix}")
    assert declared_tests(case)["bench.main.steps"]["command"][0] == f"{prefix}/bin/benchgate"
    gate_holds(case, "steps/count")
    case.commit("One step")
    case.write("work.txt", "step\nstep\n")
    case.ctest(BENCHGATE_AGAINST="main").fails().says("MORE COUNT steps/count")
    case.run(prefix / "bin/benchgate", "against").exits(1).says("MORE")
    assert f"={prefix}/share/cmake/Benchgate" in case.read(".benchgate/CMakeCache.txt")


moved = case.scratch / "déplacé here"
case.run("cmake", "--install", benchgate_build, "--prefix", case.scratch / "first").passes()
(case.scratch / "first").rename(moved)
serves(moved)
for folder in "build", "ci", "conan", "vcpkg":
    assert not (moved / "share/cmake/Benchgate" / folder).exists(), f"cmake/{folder} is installed"

(moved / "bin" / "benchgate").unlink()
case.configure().fails().says("there is no runner at", "BENCHGATE_EXECUTABLE")
case.configure("-DBENCHGATE_ENABLE=OFF").passes()
assert not declared_tests(case)


def package(generator, pattern):
    case.run("cpack", "--config", f"{benchgate_build}/CPackConfig.cmake", "-G", generator,
             "-B", case.scratch / generator).passes()
    return next((case.scratch / generator).glob(pattern))


archive = package("TGZ", "benchgate-*.tar.gz")
shutil.unpack_archive(archive, case.scratch)
serves(case.scratch / archive.name.removesuffix(".tar.gz"))

if shutil.which("dpkg-shlibdeps"):
    deb = package("DEB", "benchgate_*.deb")
    case.run("dpkg-deb", "--field", deb, "Depends").passes().says("libc6")
    case.run("apt-get", "install", "--simulate", "--no-install-recommends", deb).passes()
    # Into a root of its own, whose empty database knows none of the libraries.
    case.write("../root/var/lib/dpkg/status", "")
    case.run("dpkg", f"--root={case.scratch}/root", f"--log={case.scratch}/dpkg.log",
             "--force-depends,not-root,bad-path", "--install", deb).passes()
    serves(case.scratch / "root" / "usr")
