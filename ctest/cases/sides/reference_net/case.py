"""A reference that uses or changes a file of the candidate's build is an error that names it."""

from two_commits import TOOL, grow, needs_linux, project, run_checks, sides

LOADER = """#include <dlfcn.h>
int main(void) {
  void* code = dlopen("%s", RTLD_NOW);
  ((int (*)(void))dlsym(code, "work"))();
  return dlclose(code);
}
"""


@needs_linux
def running_or_loading():
    case = project(TOOL + """add_library(code MODULE tool.c)
target_compile_definitions(code PRIVATE main=work)
add_custom_command(TARGET tool POST_BUILD COMMAND cp tool copy)
add_executable(loader loader.c)
target_link_libraries(loader ${CMAKE_DL_LIBS})
add_benchmark(child COMMAND sh ${CMAKE_SOURCE_DIR}/run.sh tool COUNT .)
add_benchmark(copied COMMAND sh ${CMAKE_SOURCE_DIR}/run.sh copy COUNT .)
add_benchmark(prepared COMMAND cat out PREPARE sh -c "sh ${CMAKE_SOURCE_DIR}/run.sh tool > out"
              COUNT .)
add_benchmark(loaded COMMAND loader DEPENDS code COUNT .)""")
    case.write("run.sh", f'{case.build}/"$1" | cat\n')
    case.write("loader.c", LOADER % (case.build / "libcode.so"))
    grow(case).ready().ctest(BENCHGATE_AGAINST="HEAD~1").fails()
    assert sides(case)["lines"] == ("changed", 1, 2)
    for row, file in ("child", "tool"), ("copied", "copy"), ("prepared", "tool"), \
            ("loaded", "libcode.so"):
        figure = case.figures()[f"{row}/count"]
        assert figure["verdict"] == "error" and f"{case.build}/{file}," in figure["note"], figure


def building_into_a_fixed_folder():
    case = project(TOOL)
    case.edit("CMakeLists.txt", "add_executable",
              f"set(CMAKE_RUNTIME_OUTPUT_DIRECTORY {case.scratch}/bin)\nadd_executable")
    grow(case).ready().ctest(BENCHGATE_AGAINST="HEAD~1").fails().says(f"{case.scratch}/bin/tool,")
    assert case.run(case.scratch / "bin" / "tool").stdout == "line\nline\n"


@needs_linux
def changing_a_file_in_passing():
    case = project(TOOL)
    case.write("CMakeLists.txt", case.read("CMakeLists.txt") + f"""add_custom_command(
  TARGET tool POST_BUILD COMMAND ${{CMAKE_COMMAND}} -E copy_if_different tool {case.build})""")
    grow(case).configure(generator="Unix Makefiles").passes()
    case.ctest(BENCHGATE_AGAINST="HEAD~1").fails().says(f"build changed {case.build}/tool,")
    case.make().passes()
    assert case.run(case.build / "tool").stdout == "line\nline\n"


@needs_linux
def configuring_into_a_folder_that_looks_like_an_input():
    case = grow(project("configure_file(lines.txt ${MADE}/lines.txt COPYONLY)\n"
                        "add_benchmark(lines COMMAND cat ${MADE}/lines.txt COUNT .)", "NONE"))
    case.ready(f"-DMADE={case.build}/made")
    for _ in range(2):
        case.ctest(BENCHGATE_AGAINST="HEAD~1").fails().says(f"{case.build}/made/lines.txt,")


run_checks(running_or_loading, building_into_a_fixed_folder, changing_a_file_in_passing,
           configuring_into_a_folder_that_looks_like_an_input)
