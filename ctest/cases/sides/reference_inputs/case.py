"""Inputs that git doesn't track are shared by both sides; what a build made never is."""

from two_commits import TOOL, grow, project, run_checks, sees_growth, sides


def named_in_any_way():
    case = project("""set(top ${CMAKE_SOURCE_DIR})
file(GLOB found ${top}/corpus/*.dat)
add_benchmark(input COMMAND cat INPUT_FILE input.dat COUNT .)
add_benchmark(scan SCAN_FILE scan.dat COUNT .)
add_benchmark(word COMMAND dd if=${top}/untracked.txt status=none COUNT .)
add_benchmark(folder COMMAND find ${top}/corpus -type f -name *.dat COUNT .)
add_benchmark(glob COMMAND cat ${found} COUNT .)
add_benchmark(place COMMAND sh -c "cat *.dat" WORKING_DIRECTORY ${top}/place COUNT .)
add_benchmark(declared COMMAND sh -c "cat $D/*.dat" ENVIRONMENT D=${top}/declared COUNT .)
add_benchmark(inherited COMMAND sh -c "cat $DATA/*.dat" COUNT .)
add_benchmark(linked COMMAND cat ${top}/linked/a.dat COUNT .)
add_benchmark(beside COMMAND cat ${top}/../beside/a.dat COUNT .)
add_benchmark(program COMMAND ${top}/tools/show COUNT .)""", "NONE")
    case.write(".gitignore", "*.dat\n/tools\n")
    for folder in "corpus", "inherited":
        case.write(f"{folder}/README", "")
    (case.source / "linked").symlink_to("../beside")
    case.commit("Start")
    case.write("tools/show", '#!/bin/sh\ncat "$(dirname "$0")/a.dat"\n')
    (case.source / "tools" / "show").chmod(0o755)
    files = ["input.dat", "scan.dat", "untracked.txt"] + [
        f"{folder}/a.dat" for folder in
        ("corpus", "place", "declared", "inherited", "../beside", "tools")]

    def both_read(count):
        for file in files:
            case.write(file, "line\n" * count)
        case.ready().ctest(BENCHGATE_AGAINST="HEAD", DATA=case.source / "inherited").passes()
        assert sides(case) == {**dict.fromkeys(sides(case), ("ok", count, count)),
                               "folder": ("ok", 1, 1)}, sides(case)

    case.write("corpus/b.dat", "")
    for file in files:
        case.write(file, "line\n")
    case.ready().ctest("-R", "folder", BENCHGATE_AGAINST="HEAD").passes()
    assert sides(case) == {"folder": ("ok", 2, 2)}
    (case.source / "corpus" / "b.dat").unlink()
    both_read(2)
    both_read(3)


def but_no_product_no_new_code_and_no_write():
    case = project("""set(CMAKE_RUNTIME_OUTPUT_DIRECTORY ${CMAKE_SOURCE_DIR}/bin)
add_benchmark_suite(main WORKING_DIRECTORY ${CMAKE_SOURCE_DIR})
add_benchmark(script COMMAND sh -c "bin/tool | tee log.dat" DEPENDS tool COUNT .)
file(GLOB more more*.c)
""" + TOOL + "target_sources(tool PRIVATE ${more})")
    case.write(".gitignore", "*.dat\n/bin\n")
    grow(case).write("more.c", '#include "lines.h"\n_Static_assert(LINES == 2, "");\n')
    case.write("log.dat", "")
    sees_growth(case.ready())
    assert case.read("log.dat") == ""
    sees_growth(case)


def nor_what_a_step_makes_in_the_source_tree():
    case = project("""set(top ${CMAKE_SOURCE_DIR})
add_custom_target(made ALL COMMAND make -C ${top})
add_benchmark(built COMMAND cat ${top}/made.dat DEPENDS made COUNT .)
add_benchmark(set_up COMMAND ${top}/show.dat SETUP sh ${top}/set_up.sh ${top} COUNT .)
add_benchmark(module COMMAND python3 -m show COUNT .)""", "NONE")
    case.write(".gitignore", "*.dat\n__pycache__\n")
    case.write("Makefile", "made.dat: lines.txt\n\tcp lines.txt made.dat\n")
    case.write("set_up.sh", 'cd "$1"; echo "#!/bin/sh\necho \'$(cat lines.txt)\'" > show.dat\n'
                            "chmod +x show.dat\n")
    case.write("show.py", "print(open(__file__[:-7] + 'lines.txt').read())\n")
    grow(case).ready().ctest(BENCHGATE_MODE="run", PYTHONPATH=case.source).passes()
    sees_growth(case, PYTHONPATH=case.source)


run_checks(named_in_any_way, but_no_product_no_new_code_and_no_write,
           nor_what_a_step_makes_in_the_source_tree)
