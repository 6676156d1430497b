"""PAIRING on real programs. Each slowdown is many times over, so that no noise can hide it."""

import socket

from harness import Case, skip_if_portable

skip_if_portable("pairs on one core")

case = Case().ready("-DCMAKE_BUILD_TYPE=Release")


def compare(before, after, *options):
    work = case.build / "work"
    figure = case.benchgate("compare", "--json", "--tolerance", "100%", *options,
                            f"{work} {before}", f"{work} {after}").json()["figures"][0]
    return figure["verdict"], figure["paired"]["method"]


for method in ("alternate", "lockstep", "shared-core"):
    assert compare("1", "6", "--pairing", method) == ("regressed", method)

# CPU time can't see a sleep, which is why auto must not use it here.
assert compare("1", "1 sleep") == ("regressed", "alternate")
assert compare("1 threads", "2")[1] == "alternate"

with socket.socket() as probe:
    probe.bind(("127.0.0.1", 0))
    free_port = probe.getsockname()[1]
for trait in ("lock", f"port {free_port}"):
    assert compare(f"1 {trait}", f"1 {trait}") == ("ok", "alternate")
