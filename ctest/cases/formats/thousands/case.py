"""PARSE reads a number whose thousands are set apart, once the separator is stated."""

from two_commits import project

case = project("""
set(pattern PARSE "total (?<checks>.+)")
add_benchmark(commas COMMAND echo "total 1,234,567" ${pattern} THOUSANDS_SEPARATOR ,)
add_benchmark(points COMMAND echo "total 1.234,5" ${pattern} THOUSANDS_SEPARATOR .)
add_benchmark(spaces COMMAND echo "total 1 234" ${pattern} THOUSANDS_SEPARATOR " ")
add_benchmark(unstated COMMAND echo "total 1,234,567" ${pattern})""", "NONE").ready()
case.ctest(BENCHGATE_MODE="run").fails().says("THOUSANDS_SEPARATOR")
assert {figure["row"]: figure["value"] for figure in case.figures().values()} == {
    "commas": 1234567, "points": 1234.5, "spaces": 1234, "unstated": None}, case.figures()

case.edit("CMakeLists.txt", "SEPARATOR .", "SEPARATOR x")
case.configure().fails().says("THOUSANDS_SEPARATOR 'x' is not one of")
