"""Discovered cases cost the same each: a program lists its cases once, not once for each."""

from harness import Case

case = Case()
log = case.scratch / "listings"
case.environment["LISTINGS"] = str(log)
case.commit("Start")
case.ready().save().passes()

log.write_text("")
case.ctest().passes()
case.ctest(BENCHGATE_AGAINST="HEAD").passes()
assert list(case.verdicts().values()) == ["ok"] * 4
assert log.read_text() == "listed\n" * 2, "each slot's program is asked once"
