"""A locale with a decimal comma gives the same files, byte for byte."""

import re

from harness import Case, skip

case = Case()
if case.run("localedef", "-i", "de_DE", "-f", "UTF-8", case.scratch / "de_DE.UTF-8").status != 0:
    skip("the source of the locale de_DE is missing")
case.environment["LOCPATH"] = str(case.scratch)
case.run("locale", "decimal_point", LC_ALL="de_DE.UTF-8").says(",")


def files(locale):
    case.environment["LC_ALL"] = locale
    case.ready().save().passes()
    case.ctest().passes()
    results = re.sub(r'"unix_time": \d+|"measuring": \d[.\d]*', "", case.report("results.json"))
    return [case.read("baselines/main.txt"), results,
            *map(case.report, ["main.txt", "junit.xml", "report.md"])]


german = files("de_DE.UTF-8")
assert "tolerance=2.5% min_delta=0.25" in german[0] and "0.0007500" in german[0], german[0]
assert german == files("C")
