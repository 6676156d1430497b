"""Installs Benchgate from the source that holds this script, into a folder that CI caches."""

import hashlib
import os
import platform
import shutil
import subprocess
import tempfile
from pathlib import Path

from commands import run

SOURCE = Path(__file__).resolve().parents[2]
LIBRARIES = ("fmt", "pugixml", "libpcre2-8", "libutf8proc", "yaml-0.1", "libffi", "libdw")
PROJECTS_OWN = ("CFLAGS", "CXXFLAGS", "CPPFLAGS", "LDFLAGS", "CMAKE_TOOLCHAIN_FILE")


def key() -> str:
    """Changes with Benchgate's source, and with whatever a built runner needs of the system."""
    digest = hashlib.sha256(f"{platform.libc_ver()} {os.environ.get('CXX')}".encode())
    digest.update(Path("/etc/os-release").read_bytes())
    for library in LIBRARIES:
        digest.update(subprocess.run(["pkg-config", "--modversion", library], capture_output=True,
                                     check=False).stdout + b"\0")
    for path in sorted([SOURCE / "CMakeLists.txt", *SOURCE.glob("cmake/**/*"),
                        *SOURCE.glob("src/**/*")]):
        if path.is_file():
            digest.update(bytes(path.relative_to(SOURCE)) + b"\0" + path.read_bytes() + b"\0")
    return f"benchgate-{platform.machine()}-{digest.hexdigest()[:24]}"


def install(cache: Path) -> Path:
    """Returns the prefix, which holds a runner of this key and of no other."""
    prefix = cache.resolve() / "benchgate-runner"
    stamp, wanted = prefix / "key", key()
    if stamp.exists() and stamp.read_text(encoding="ascii") == wanted:
        return prefix
    shutil.rmtree(prefix, ignore_errors=True)
    environment = {name: value for name, value in os.environ.items() if name not in PROJECTS_OWN}
    with tempfile.TemporaryDirectory() as build:
        for arguments in (["-S", str(SOURCE), "-B", build, "-G", "Ninja"], ["--build", build],
                          ["--install", build, "--prefix", str(prefix)]):
            run("building Benchgate", "cmake", *arguments, environment=environment)
    # Last, so that an interrupted installation is done again.
    stamp.write_text(wanted, encoding="ascii")
    return prefix
