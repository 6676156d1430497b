"""A change to the gate is reported and fails nothing; and a suite may do without a baseline."""

import shutil

from two_commits import project, run_checks


def loosened_gate():
    case = project("""
add_benchmark_suite(main TOLERANCE 5%)
add_benchmark(kept COMMAND echo COUNT . TOLERANCE 0.1 LABELS a)
add_benchmark(looser COMMAND echo COUNT . TOLERANCE 2%)
add_benchmark(shown COMMAND echo COUNT . )
add_benchmark(dropped COMMAND echo COUNT .)
add_benchmark_guard(floor COMMAND cat INPUT xa COUNT x AT_LEAST 1)
add_benchmark_guard(deleted COMMAND true)""", "NONE")
    case.commit("A gate")
    for old, new in (("0.1 LABELS a", "10% LABELS b"), ("2%", "50%"), ("AT_LEAST 1", "AT_LEAST 0"),
                     ("COUNT . )", 'COUNT . REPORT_ONLY "*" TOLERANCE 9%)'),
                     ("INPUT xa", "INPUT xb"),
                     ("add_benchmark(dropped", "#"), ("add_benchmark_guard(deleted", "#")):
        case.edit("CMakeLists.txt", old, new)
    case.commit("Loosen it")
    ran = case.ready().ctest(BENCHGATE_AGAINST="HEAD~1").passes()
    assert [(c["subject"], c["setting"], c["before"], c["now"])
            for c in case.results()["gate_changes"]] == [
        ("guard floor", "AT_LEAST", "1", "0"),
        ("guard floor", "INPUT", "[console only]", "[console only]"), ("guard deleted", "", "", ""),
        ("benchmark looser", "TOLERANCE", "2%", "50%"), ("benchmark shown", "REPORT_ONLY", "", "*"),
        ("benchmark shown", "TOLERANCE", "5% (the suite's)", "9%"),
        ("benchmark dropped", "", "", "")], case.results()["gate_changes"]
    ran.says("INPUT was xa, now xb")
    for report in (ran.output, case.report("report.md"), case.report("report.html")):
        assert "deleted" in report and "REPORT_ONLY" in report.replace("\\_", "_"), report
    case.ctest(BENCHGATE_AGAINST="HEAD").passes()
    assert "gate_changes" not in case.results()


def ctests_own_switches():
    case = project("".join(f"add_benchmark({name} COMMAND echo COUNT .)\n" for name in "abcde") +
                   "set_tests_properties(bench.main.e PROPERTIES DISABLED ON)", "NONE")
    case.commit("A gate")
    case.write("CMakeLists.txt", case.read("CMakeLists.txt") + """
set_tests_properties(bench.main.a PROPERTIES DISABLED $<BOOL:1>)
set_tests_properties(bench.main.b PROPERTIES LABELS nightly)
set_tests_properties(bench.main.c PROPERTIES ENVIRONMENT BENCHGATE_MODE=run)""")
    case.ready().ctest(BENCHGATE_AGAINST="HEAD").passes().says("DISABLED was not set, now set")
    assert [(c["suite"], c["subject"], c["setting"]) for c in case.results()["gate_changes"]] == [
        ("main", "test bench.main.a", "DISABLED"), ("main", "test bench.main.b", "LABELS"),
        ("main", "test bench.main.c", "ENVIRONMENT")], case.results()["gate_changes"]


def no_baseline():
    case = project("""
add_benchmark_suite(main NO_BASELINE SETUP touch ran)
add_benchmark_guard(holds COMMAND touch ran)
add_benchmark(lines COMMAND cat ${CMAKE_SOURCE_DIR}/lines.txt COUNT .)""", "NONE")
    case.commit("References only")
    case.ready().ctest().passes().says("SKIPPED: the suite main has NO_BASELINE", "(Skipped)")
    case.save().passes()
    assert not (case.build / "ran").exists() and not (case.source / "baselines").exists()
    case.ctest(BENCHGATE_AGAINST="HEAD").passes()
    assert case.verdicts() == {"lines/count": "ok"}
    history = {"BENCHGATE_HISTORY": case.scratch / "history"}
    case.ctest(BENCHGATE_HISTORY_SAVE="main", **history).passes()
    case.write("lines.txt", "1\n2\n")
    case.ctest(BENCHGATE_HISTORY_COMPARE="main", **history).fails().says("MORE COUNT")
    case.edit("CMakeLists.txt", "NO_BASELINE", "NO_BASELINE BASELINE b.txt")
    case.configure().fails().says("NO_BASELINE and BASELINE exclude each other")


def missing_baseline_names_the_way_out():
    case = project("add_benchmark(lines COMMAND echo COUNT .)", "NONE")
    ran = case.ready().ctest().fails()
    link = next(line for line in ran.output.splitlines() if ": error: there is no" in line)
    assert link.endswith("NO_BASELINE"), link


def two_compilers_are_named():
    case = project("add_executable(tool tool.c)\nadd_benchmark(lines COMMAND tool COUNT .)")
    other = case.scratch / "other"
    case.configure("-B", other, "-DCMAKE_C_COMPILER=clang").passes()
    case.run("cmake", "--build", other).passes()
    case.ready("-DCMAKE_C_COMPILER=gcc").ctest(BENCHGATE_AGAINST=other).passes().says(
        "the reference was built with Clang", "and the candidate with GNU")


def a_sum_passes_over_other_columns():
    case = project("""
add_benchmark(a COMMAND echo 2 PARSE "(?<time_ms>.+)")
add_benchmark(b COMMAND echo 3 PARSE "(?<time_ms>.+)")
add_benchmark(other COMMAND echo 9 PARSE "(?<checks>.+)")
add_benchmark(total SUM "*/time_ms")""", "NONE")
    case.ready().save().passes()
    assert case.figures()["total/time_ms"]["value"] == 5


run_checks(loosened_gate, ctests_own_switches, no_baseline, missing_baseline_names_the_way_out,
           a_sum_passes_over_other_columns,
           *[two_compilers_are_named] * bool(shutil.which("clang")))
