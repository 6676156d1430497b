"""WORKLOAD gives both sides the same work, and without it a difference in the work is named."""

from adoption import HEADER_ONLY, adopt, printing, reasons, released
from two_commits import project, run_checks, set_lines, sides

READER = ("#include <stdio.h>\n"
          'int main(void) { FILE* in = fopen(CORPUS "/a.txt", "r"); int c;'
          " while ((c = getc(in)) >= 0) putchar(c); }\n")


def corpus_project(body):
    case = project(body)
    case.write("corpus/a.txt", "a\na\n")
    case.write("corpus/b.txt", "b\n")
    case.write("reader.c", READER)
    case.commit("A corpus")
    return case


def trimmed_corpus():
    case = corpus_project("""
set(all sh -c "cat $0/*" ${CMAKE_SOURCE_DIR}/corpus)
add_executable(reader reader.c)
target_compile_definitions(reader PRIVATE CORPUS="${CMAKE_SOURCE_DIR}/corpus")
add_executable(tool tool.c)
add_benchmark(named COMMAND ${all} DEPENDS tool WORKLOAD corpus COUNT .)
add_benchmark(compiled_in COMMAND reader WORKLOAD corpus/a.txt COUNT .)
add_benchmark(without COMMAND ${all} COUNT .)""")
    case.write("corpus/a.txt", "a\n")
    (case.source / "corpus/b.txt").unlink()
    case.commit("Trim it")
    case.ready().ctest(BENCHGATE_AGAINST="HEAD~1").fails().says(
        "the benchmark uses files that differ between the two sides: corpus/a.txt, corpus/b.txt")
    assert sides(case) == {"named": ("ok", 1, 1), "compiled_in": ("ok", 1, 1),
                           "without": ("changed", 3, 1)}, sides(case)
    assert reasons(case, "named/count") == {"todays_benchmark": ["corpus"]}


def suite_workload_with_a_source_and_new_words():
    case = project("""
add_benchmark_suite(main WORKLOAD tool.c)
add_executable(tool tool.c)
add_benchmark(lines COMMAND sh -c "$0" $<TARGET_FILE:tool> COUNT .)""")
    case.commit("One line")
    set_lines(case, 2)
    case.edit("tool.c", "i < LINES", "i < 10 * LINES")
    case.edit("CMakeLists.txt", '"$0"', '"$0 && $0"')
    case.commit("More of everything")
    case.ready().ctest(BENCHGATE_AGAINST="HEAD~1").fails()
    assert sides(case) == {"lines": ("changed", 20, 40)}, sides(case)


def other_work_withholds_a_pass_and_keeps_a_red():
    case = project("""
add_benchmark(words COMMAND echo old COUNT .)
add_benchmark(input COMMAND cat INPUT "old" COUNT .)
add_benchmark(environment COMMAND echo same ENVIRONMENT SIZE=old COUNT .)
add_benchmark(red COMMAND echo old COUNT new)
add_benchmark(same COMMAND cat ${CMAKE_SOURCE_DIR}/lines.txt ENVIRONMENT A=1 B=2 COUNT .)""")
    case.commit("Old")
    case.edit("CMakeLists.txt", "old", "new")
    case.edit("CMakeLists.txt", "A=1 B=2", "B=2 A=1")
    case.commit("New")
    case.ready().ctest(BENCHGATE_AGAINST="HEAD~1").fails().says(
        "the command is `echo old` in the reference, and `echo new` here",
        "the environment is `SIZE=old` in the reference, and `SIZE=new` here")
    assert {row: found[0] for row, found in sides(case).items()} == {
        "words": "unjudged", "input": "unjudged", "environment": "unjudged", "red": "changed",
        "same": "ok"}, sides(case)
    assert reasons(case, "environment/count")["other_work"][0] == "environment"
    assert "other_work" in reasons(case, "red/count") and not reasons(case, "same/count")


def another_way_to_a_path_is_the_same_work():
    case = corpus_project("""
set(file ${CMAKE_SOURCE_DIR}/corpus/../corpus/a.txt)
add_benchmark(word COMMAND cat ${file} COUNT .)
add_benchmark(shell COMMAND sh -c "cat <'${file}'" COUNT .)
add_benchmark(input COMMAND cat INPUT_FILE ${file} COUNT .)
add_benchmark(environment COMMAND echo a ENVIRONMENT FILE=${file} COUNT .)
add_benchmark_guard(read COMMAND cat ${file} COUNT . AT_LEAST 1)""").ready()
    for _ in ("the same way", "a shorter way"):
        case.ctest("-V", BENCHGATE_AGAINST="HEAD").passes().never_says("changes to the gate")
        assert list(case.verdicts().values()) == ["ok"] * 4, case.figures()
        case.write("CMakeLists.txt", case.read("CMakeLists.txt").replace("corpus/../", ""))
        case.make().passes()


def one_benchmarks_workload_is_not_anothers():
    case = released("")
    case.write("bench.c", printing("LINES"))
    adopt(case, HEADER_ONLY + """
add_benchmark(lines SOURCES bench.c LINK_LIBRARIES lib COUNT .)
add_benchmark(lex COMMAND cat ${CMAKE_SOURCE_DIR}/include/lib.h COUNT . WORKLOAD include/lib.h)""")
    case.ctest("-R", "lines", BENCHGATE_AGAINST="HEAD~1").fails()
    assert sides(case) == {"lines": ("changed", 1, 2)}, sides(case)


def halved_work_hides_no_slowdown():
    case = project("""
include_directories(sizes)
add_library(lib lib.c)
add_library(helper helper.c)
add_benchmark(header SOURCES header.c LINK_LIBRARIES lib WORKLOAD sizes/size.h COUNT .)
add_benchmark(linked SOURCES linked.c LINK_LIBRARIES lib helper WORKLOAD helper.c COUNT .)
add_benchmark(driver SOURCES driver.c LINK_LIBRARIES lib COUNT .)""")
    case.write("lib.c", '#include "lines.h"\nint lines(void) { return LINES; }\n')
    case.write("header.c", "int lines(void);\n" + printing("SIZE * lines()", "<size.h>"))
    case.write("linked.c", "int lines(void), size(void);\n" +
               printing("size() * lines()", "<stdlib.h>"))
    for size, lines in (10, 1), (5, 2):
        case.write("sizes/size.h", f"#define SIZE {size}\n")
        case.write("helper.c", f"int size(void) {{ return {size}; }}\n")
        case.write("driver.c", "int lines(void);\n" + printing(f"{size} * lines()", "<stdlib.h>"))
        set_lines(case, lines)
        case.commit(f"Size {size}")
    case.ready().ctest(BENCHGATE_AGAINST="HEAD~1").fails()
    assert sides(case) == {"header": ("changed", 5, 10), "linked": ("unjudged", None, 10),
                           "driver": ("unjudged", 10, 10)}, sides(case)
    assert "WORKLOAD holds helper.c" in reasons(case, "linked/count")["reference_failed"][0]
    assert reasons(case, "driver/count") == {"slower_with_own_files": ["driver.c", "5", "10"]}


def paths_that_cannot_be_meant():
    case = corpus_project("add_benchmark(typo COMMAND true WORKLOAD copus COUNT .)\n"
                          "add_benchmark(all COMMAND true WORKLOAD . COUNT .)")
    case.ready().ctest(BENCHGATE_AGAINST="HEAD").fails().says(
        f"WORKLOAD names {case.source}/copus, which doesn't exist", "holds the whole project")


def a_killed_test_leaves_nothing_of_today_behind():
    case = corpus_project("""
add_executable(tool tool.c)
add_benchmark(killed COMMAND true DEPENDS tool WORKLOAD corpus COUNT .
              SETUP sh -c [[case $PWD in */sides/a/*) kill -9 $PPID; esac]])
add_benchmark(next COMMAND cat ${CMAKE_SOURCE_DIR}/corpus/a.txt COUNT .)""")
    case.write("corpus/a.txt", "a\n")
    case.ready().ctest(BENCHGATE_AGAINST="HEAD").fails().says("the runner was killed")
    assert sides(case)["next"] == ("changed", 2, 1), sides(case)


def another_build_directory():
    case = corpus_project("add_executable(tool tool.c)\nadd_benchmark(lines COMMAND sh -c "
                          '"$0 && cat $1" $<TARGET_FILE:tool> ${CMAKE_SOURCE_DIR}/corpus/a.txt\n'
                          "WORKLOAD corpus COUNT .)")
    old = case.scratch / "old"
    case.git("clone", ".", old)
    case.configure("-S", old, "-B", old / "build").passes()
    case.run("cmake", "--build", old / "build").passes()
    case.write("corpus/a.txt", "a\n" * 10)
    set_lines(case, 2)
    case.ready().ctest(BENCHGATE_AGAINST=old / "build").fails()
    assert sides(case) == {"lines": ("changed", 11, 12)}, case.figures()
    assert (old / "corpus/a.txt").read_text() == "a\na\n"


run_checks(trimmed_corpus, suite_workload_with_a_source_and_new_words,
           other_work_withholds_a_pass_and_keeps_a_red, paths_that_cannot_be_meant,
           one_benchmarks_workload_is_not_anothers, halved_work_hides_no_slowdown,
           a_killed_test_leaves_nothing_of_today_behind, another_build_directory,
           another_way_to_a_path_is_the_same_work)
