"""A mistake in a call stops configuration at the user's line, and says what to write."""

from harness import Case

MISTAKES = {
    "add_benchmark(a COMMAND true TOLERENCE 5%)": "TOLERENCE is not a keyword. Did you mean TOLER",
    "add_benchmark(a COMMAND echo HELLO)": "write $<1:HELLO>",
    "add_benchmark(first COMMAND true)": "bench.main.first is declared already",
    "add_benchmark(a COMMAND true TOLERANCE 10)": "ambiguous",
    "add_benchmark(a COMMAND true TOLERANCE 2,5%)": "'2,5%' is not a share",
    "add_benchmark(a COMMAND true TIMEOUT 10)": "ambiguous",
    "add_benchmark(a COMMAND true TRIALS 0)": "from 1 up",
    "add_benchmark(a COMMAND true TRIALS)": "TRIALS needs a value",
    "add_benchmark(a COMMAND true TRIALS 1 TRIALS 2)": "given twice",
    "add_benchmark(a COMMAND true TRIALS 1 2)": "'2' belongs to no keyword",
    "add_benchmark(a COMMAND true FORMAT gbench)": "one of google-benchmark, catch2",
    "add_benchmark(a COMMAND true MEASURE time)": "one of wall, cpu",
    "add_benchmark(a COMMAND true ENVIRONMENT novalue)": "name=value",
    "add_benchmark(a COMMAND true EXPECT x)": "EXPECT needs COUNT",
    "add_benchmark(a COMMAND true COUNT x PARSE y)": "exclude each other",
    "add_benchmark(a COMMAND true DISCOVER)": "DISCOVER needs FORMAT",
    "add_benchmark(a COMMAND true FOR x)": "FOR must follow a TOLERANCE",
    "add_benchmark(a COMMAND true AT_LEAST 1)": "no keyword of this command",
    "add_benchmark(a COMMAND true SUITE vm)": "there is no suite 'vm'",
    "add_benchmark(a METRIC m COMMAND true LABELS x)": "before the first METRIC",
    "add_benchmark(a METRIC m COMMAND true METRIC m COMMAND true)": "METRIC m is given twice",
    "add_benchmark(a METRIC m)": "has no COMMAND",
    "add_benchmark(a TRIALS 3)": "nothing to run",
    "add_benchmark(a COMMAND ${unset} TRIALS 3)": "COMMAND needs a value",
    "add_benchmark(COMMAND true)": "must be a name",
    "add_benchmark(a COMMAND true DEPENDS a)": "cycle: a -> a",
    "add_benchmark(later COMMAND true DEPENDS first)": "cycle: later -> first -> later",
    "add_benchmark(a COMMAND true MATRIX " + " ".join(f"v{i}=1,2,3,4" for i in range(9)) + ")":
        "limit of 10000",
    "add_benchmark_suite(main)": "declared or used already",
    "add_benchmark_suite(b BASELINE baselines/../baselines/main.txt)": "of the suite main already",
    "add_benchmark_suite(a.b)": "only letters, digits",
    "add_benchmark_guard(g COMMAND true COUNT x)": "needs AT_LEAST or AT_MOST",
    "add_benchmark_guard(g FASTER a/x BY 2)": "FASTER needs THAN",
    "add_benchmark_guard(g FIGURE nometric AT_MOST 1)": "row/metric",
}
FIRST = "add_benchmark(first COMMAND true DEPENDS later)\n"

case = Case()
for call, cause in MISTAKES.items():
    case.write("calls.cmake", FIRST + call + "\n")
    case.configure().fails().says(cause, "calls.cmake:2 (add_benchmark")

case.write("calls.cmake", FIRST)
case.configure().fails().says("add_benchmark(first): DEPENDS 'later' is neither")

case.write("calls.cmake", "".join(
    f'add_benchmark(b{i} COMMAND true TOLERANCE "{share}" MIN_TIME "{time}")\n'
    for i, (share, time) in enumerate([("10%", "400ms"), ("10 %", "0.4 s"), ("0.1", "4e5us")])))
case.ready().save().passes()
assert [figure["tolerance"] for figure in case.figures().values()] == [0.1] * 3

case.write("sub/CMakeLists.txt", "enable_testing()\nadd_benchmark(a COMMAND true)\n")
case.write("calls.cmake", "add_subdirectory(sub)\n")
case.edit("CMakeLists.txt", "enable_testing()", "")
case.configure().passes().says("CTest won't see the benchmarks")
