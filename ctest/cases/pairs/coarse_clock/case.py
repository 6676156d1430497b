"""A CPU clock that moves in ticks is noticed, and whole runs take the shared core's place."""

from harness import Case, skip_if_portable

skip_if_portable("pairs on one core")

case = Case().ready()


def figure(*options, **env):
    spin = "awk 'BEGIN { for (i = 0; i < %d; ++i) sum += i }'"
    return case.benchgate("compare", "--json", *options, spin % 200_000, spin % 1_500_000,
                          **env).exits(1).json()["figures"][0]


assert figure("--pairing", "shared-core")["paired"]["method"] == "shared-core"
for pairing in ("auto", "shared-core"):
    in_ticks = figure("--pairing", pairing, LD_PRELOAD=case.build / "libticks.so")
    assert in_ticks["paired"]["method"] == "alternate", in_ticks
    assert in_ticks["reasons"][0]["code"] == "coarse_cpu_clock", in_ticks
