"""Runs in execution traces as figures and as guards, from a command and from a file."""

from harness import Case


def lines(tile, commands):
    return "".join(f"t[{tile}]: 0x0004d200 (0x19e00000): __runCodelet_ops__Scale + 8:   "
                   f"{'- ' if command == '-' else 'mul      $m0, $m3, 2'} m @ 77\n"
                   for command in commands)


PROGRAM = lines("0.0", "m---") + lines("10.0", "------m-------") + lines("0.0", "---m")
CORES = "core 0: wait\ncore 1: wait\ncore 0: load\n"
case = Case().ready()
case.write("program.txt", PROGRAM)
case.write("cores.log", CORES)

case.save().passes()
case.ctest().passes().says("counted 0 (1 loads)")
assert {name: figure["value"] for name, figure in case.figures().items()} == {
    "model/stalls": 2, "model/on_tile_0": 1, "model/long_waits": 1, "saved/count": 2,
    "written/count": 2}
baseline = case.read("baselines/main.txt")

# A new stall is red, with its place.
case.write("program.txt", PROGRAM + lines("3.1", "------"))
case.ctest().fails().says("MORE STALLS model/stalls: baseline 2, now 3",
                          "program.txt:23: a run of 6 to line 28 in tile 3.1, at the end")
assert case.verdicts() == {"model/stalls": "changed", "model/on_tile_0": "ok",
                           "model/long_waits": "ok", "saved/count": "changed",
                           "written/count": "changed"}
assert "a run of 6 to line 28" in case.report("junit.xml")

# A trace in another format is never "0 stalls", and nothing is saved from it.
case.write("program.txt", "tile 0: nop\n")
case.save().fails().says("REFUSING guard still_matches", "no line matches the line format")
case.write("program.txt", PROGRAM)

case.write("cores.log", CORES + "core 1: wait\n")
case.save().fails().says("REFUSING guard no_waits", "cores.log:2: a run of 2 to line 4 in core 1")
case.write("cores.log", CORES)
assert case.read("baselines/main.txt") == baseline

# The simulator's exit status counts, and an earlier run's file is never taken for this one's.
case.ctest(STATUS="3").fails().says("status 3")
case.ctest(FORGETFUL="1").fails().says("written.txt")
assert case.verdicts()["written/count"] == "error"

case.edit("CMakeLists.txt", "WHERE tile=0.0", "WHERE core=0.0")
case.ready().ctest().fails().says("the fields are: tile, codelet, command, cycle")
