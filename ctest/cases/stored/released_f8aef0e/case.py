"""What f8aef0e wrote still opens whole, and what it offered still works.

That release wrote frozen/ from this folder's project, so never write those files again.
"""

import json

import interface
from consumer import declared_tests
from harness import Case
from stored_files import check_baselines, check_runs, check_variables

case = Case()
check_runs(case, 15)
check_baselines(case, "main", "timed", "vm")

for line, status, words in interface.COMMANDS:
    case.benchgate(*line.split()).exits(status).says(words)

# Its project keeps its tests, its reports and its verdicts. The times were another machine's.
for table in (case.source / "baselines").iterdir():
    table.write_text("".join(line for line in table.read_text("utf-8").splitlines(keepends=True)
                             if not line.startswith("# machine:")), "utf-8")
case.ready("-DCMAKE_BUILD_TYPE=Release")
assert set(interface.TESTS) <= set(declared_tests(case))
case.make("bench-check").passes()
saved = case.figures(json.loads(case.read("frozen/saved.json")))
assert case.verdicts() == {name: figure["verdict"] for name, figure in saved.items()}
assert all(case.report(name) for name in interface.REPORTS)

check_variables(case, "main.file", interface.VARIABLES)
case.benchgate("history", "list", "frozen/history", "--name", "mine").passes()
case.configure("-DBENCHGATE_ENABLE=OFF").passes()
assert not declared_tests(case)

calls = ["add_benchmark_suite(own BASELINE other.txt)", "add_benchmark(first COMMAND true)"]
for number, line in enumerate(case.read("keywords.txt").splitlines()[1:]):
    places, use = line.split(maxsplit=1)
    words = set(use.split())
    runs = "" if use.startswith("COMMAND") or words & {"SOURCES", "FASTER", "FIGURE"} else (
        "COMMAND true")
    bound = "AT_MOST 1" if words & {"COUNT", "COUNT_JSON", "PRESET"} and "AT_" not in use else ""
    forms = {"b": f"add_benchmark(b{number} {runs} {use})",
             "m": f"add_benchmark(m{number} METRIC m {runs} {use})",
             "s": f"add_benchmark_suite(s{number} {use})",
             "g": f"add_benchmark_guard(g{number} {runs} {use} {bound})"}
    calls += [forms[place] for place in places]
case.write("main.c", "int main(void) { return 0; }\n")
case.write("CMakeLists.txt", "\n".join([
    *case.read("CMakeLists.txt").splitlines()[:4], *calls,
    *(f"if(NOT COMMAND {name})\nmessage(SEND_ERROR {name})\nendif()"
      for name in interface.FUNCTIONS),
    *(f"cmake_language(DEFER CALL get_target_property type {name} TYPE)"
      for name in interface.TARGETS)]))
case.configure("-DBENCHGATE_ENABLE=ON").passes()
