"""Sharing gives the reference the user's inputs, but not their code, and no way to change them."""

import os
import shutil

from two_commits import grow, needs_linux, project, run_checks, sees_growth, sides

IN_SOURCE = "WORKING_DIRECTORY ${CMAKE_SOURCE_DIR}"


def refuses(case, **files):
    for row, file in files.items():
        figure = case.figures()[f"{row}/count"]
        assert figure["verdict"] == "error" and f"{case.source}/{file}," in figure["note"], figure


def a_large_file_is_not_written_through():
    case = project(f"""add_custom_target(made ALL COMMAND sh make.sh {IN_SOURCE})
add_benchmark(lines COMMAND grep -a line large {IN_SOURCE} DEPENDS made COUNT .)""", "NONE")
    case.write(".gitignore", "/large\n")
    case.write("make.sh", "cat lines.txt > large; truncate -s 65M large\n")
    sees_growth(grow(case).ready())
    assert case.read("large").startswith("line\nline\n")


def nor_one_too_large_to_copy():
    case = grow(project(f"add_benchmark(lines COMMAND cat lines.txt {IN_SOURCE} COUNT .)", "NONE"))
    case.write(".gitignore", "/vast\n")
    case.write("vast", "")
    os.truncate(case.source / "vast", shutil.disk_usage(case.source).free // 2)
    ran = sees_growth(case.ready())
    clone = case.slot() / "source" / "vast"
    if clone.exists():
        assert not clone.samefile(case.source / "vast")
    else:
        ran.says("the reference lacks vast, because")


def nor_is_a_program():
    case = project("""add_benchmark(runs COMMAND ${CMAKE_SOURCE_DIR}/show COUNT .)
add_benchmark(writes COMMAND cat ${CMAKE_SOURCE_DIR}/lines.txt COUNT .
              SETUP sh ${CMAKE_SOURCE_DIR}/make.sh)""", "NONE")
    case.write(".gitignore", "/show\n")
    case.write("make.sh", 'cd "$(dirname "$0")"; echo "# $PWD" >> show\n')
    grow(case).write("show", "#!/bin/sh\necho line\n")
    (case.source / "show").chmod(0o755)
    sees_growth(case.ready(), "-R", "writes")
    assert str(case.build) not in case.read("show"), case.read("show")


@needs_linux
def a_program_built_by_hand_is_only_data():
    case = project("""set(top ${CMAKE_SOURCE_DIR})
add_benchmark(named COMMAND ${top}/target/tool COUNT .)
add_benchmark(found COMMAND tool ENVIRONMENT PATH=${top}/target COUNT .)
add_benchmark(child COMMAND sh -c "./tool" WORKING_DIRECTORY ${top}/bin COUNT .)
add_benchmark(loaded COMMAND echo line ENVIRONMENT LD_PRELOAD=${top}/bin/code.so COUNT .)
add_benchmark(read COMMAND cksum ${top}/bin/tool COUNT .)
add_benchmark(package COMMAND sh -c "./tool" WORKING_DIRECTORY ${top}/.venv COUNT .)
add_benchmark(option COMMAND sh -c "./tool" WORKING_DIRECTORY ${top}/given COUNT .)""", "NONE")
    case.write(".gitignore", "/*/\n")
    grow(case)
    for folder in "target", "bin", ".venv", "given":
        (case.source / folder).mkdir()
        case.run("cc", "tool.c", "-o", f"{folder}/tool").passes()
    case.write(".venv/pyvenv.cfg", "")
    case.run("cc", "-shared", "-fPIC", "tool.c", "-o", "bin/code.so").passes()
    case.ready(f"-DTOOLS={case.source}/given").ctest(BENCHGATE_AGAINST="HEAD~1").fails()
    refuses(case, named="target/tool", found="target/tool", child="bin/tool", loaded="bin/code.so")
    assert [sides(case)[row][0] for row in ("read", "package", "option")] == ["ok"] * 3, sides(case)


def the_reference_makes_its_own_program():
    case = project(f"""if(NOT EXISTS ${{CMAKE_SOURCE_DIR}}/once)
  execute_process(COMMAND cc tool.c -o once {IN_SOURCE})
endif()
add_benchmark(configured COMMAND ./once {IN_SOURCE} COUNT .)
add_benchmark(set_up SETUP make COMMAND ./tool {IN_SOURCE} COUNT .)""", "NONE")
    case.write(".gitignore", "/once\n/tool\n")
    case.write("Makefile", "tool: tool.c\n")
    grow(case).ready().ctest("-R", "configured", BENCHGATE_AGAINST="HEAD~1")
    case.run("make").passes()
    sees_growth(case)


@needs_linux
def a_tracked_file_of_the_work_tree_is_refused():
    case = project("""add_benchmark(linked COMMAND show COUNT .)
add_benchmark(moved COMMAND python3 -c "import module" COUNT .)
add_benchmark(wrapped COMMAND sh ${CMAKE_SOURCE_DIR}/local.sh lines.txt COUNT .)
add_benchmark(same COMMAND sh ${CMAKE_SOURCE_DIR}/local.sh tool.c COUNT main)
add_benchmark(option COMMAND cat ${DATA} COUNT .)""", "NONE")
    case.write(".gitignore", "/local.sh\n__pycache__\n")
    case.write("local.sh", f'cat {case.source}/"$1"\n')
    case.write("show", "#!/bin/sh\necho line\n")
    (case.source / "show").chmod(0o755)
    case.write("old/module.py", "print('line')\n")
    grow(case).edit("show", "line", "line; echo line")
    case.git("mv", "old", "new")
    case.write("data.txt", "line\n")
    case.commit("Move")
    case.run("python3", "-m", "compileall", "new").passes()
    (case.scratch / "show").symlink_to(case.source / "show")
    case.ready(f"-DDATA={case.source}/data.txt")
    case.ctest(BENCHGATE_AGAINST="HEAD~2", PATH=f"{case.scratch}:{os.environ['PATH']}",
               PYTHONPATH=case.source / "new").fails()
    refuses(case, linked="show", moved="new/module.py", wrapped="lines.txt")
    assert sides(case)["same"] == sides(case)["option"] == ("ok", 1, 1), sides(case)


def an_input_that_the_build_copies_stays_an_input():
    case = project("""add_custom_command(OUTPUT a b COMMAND cp ${CMAKE_SOURCE_DIR}/input.dat a
                   COMMAND cp ${OUTSIDE} b)
add_custom_target(copies ALL DEPENDS a b)
add_benchmark(ignored COMMAND cat INPUT_FILE input.dat COUNT .)
add_benchmark(outside COMMAND cat ${OUTSIDE} COUNT .)""", "NONE")
    case.write(".gitignore", "*.dat\n")
    grow(case)
    for name in "input.dat", "../outside.dat":
        case.write(name, name + "\n")
    case.ready(f"-DOUTSIDE={case.scratch}/outside.dat")
    case.run("touch", "input.dat", "../outside.dat").passes()
    case.ctest(BENCHGATE_AGAINST="HEAD~1").passes()
    assert set(sides(case).values()) == {("ok", 1, 1)}, sides(case)


@needs_linux
def an_input_that_no_benchmark_names():
    case = project("""file(WRITE ${CMAKE_BINARY_DIR}/read.sh "
option() { cat ${DATA}/*; }
listed() { cat ${CMAKE_SOURCE_DIR}/corpus/*; }
opened() { cat ${CMAKE_SOURCE_DIR}/one.dat; }
unread() { ls ${CMAKE_SOURCE_DIR} | grep lines.txt; }
$1; true")
foreach(way option listed opened unread)
  add_benchmark(${way} COMMAND sh read.sh ${way} COUNT .)
endforeach()""", "NONE")
    case.write(".gitignore", "*.dat\n")
    for name in "given/.keep", "corpus/.keep", "given/a.dat", "corpus/a.dat", "one.dat":
        case.write(name, "line\n")
    grow(case).ready(f"-DDATA={case.source}/given").ctest(BENCHGATE_AGAINST="HEAD~1").fails()
    assert sides(case)["option"] == sides(case)["unread"] == ("ok", 1, 1), sides(case)
    refuses(case, listed="corpus/a.dat", opened="one.dat")


run_checks(a_large_file_is_not_written_through, nor_one_too_large_to_copy, nor_is_a_program,
           a_program_built_by_hand_is_only_data, the_reference_makes_its_own_program,
           a_tracked_file_of_the_work_tree_is_refused,
           an_input_that_the_build_copies_stays_an_input, an_input_that_no_benchmark_names)
