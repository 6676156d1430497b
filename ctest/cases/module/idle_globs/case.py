"""A figure glob that matches nothing is named, but only once all of the figures are known."""

from harness import Case

case = Case().ready()
case.save().passes()
case.ctest().passes().says("FOR 'prase/*' matches no figure of the suite main")
assert case.results()["notes"] == [
    "FOR 'prase/*' matches no figure of the suite main",
    "REPORT_ONLY 'sort/tme_ms' matches no figure of the suite main"], case.results()["notes"]

case.ctest("-R", "sort").passes().never_says("matches no figure")
case.ctest(STATUS="1").fails().never_says("matches no figure")
