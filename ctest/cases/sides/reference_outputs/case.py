"""The reference writes only in its own folders, wherever the user's build writes."""

from harness import Case
from two_commits import TOOL, files_in, grow, project, run_checks, sees_growth, set_lines

LIBRARY = """add_library(code SHARED tool.c)
target_compile_definitions(code PRIVATE main=work)
add_executable(caller caller.c)
target_link_libraries(caller code)
add_benchmark(library COMMAND caller COUNT .)
"""


def leaves_alone(case, folders, *flags):
    before = [files_in(folder) for folder in folders]
    assert all(before), folders
    sees_growth(case, *flags)
    assert [files_in(folder) for folder in folders] == before


def with_library():
    case = project(TOOL + LIBRARY)
    case.write("caller.c", "int work(void);\nint main(void) { work(); }\n")
    case.write(".gitignore", "/build\n/lib\n")
    return grow(case)


def in_a_build_folder_inside_the_source_tree():
    case = with_library()
    case.build = case.source / "build"
    case.ready(f"-DCMAKE_RUNTIME_OUTPUT_DIRECTORY={case.build}/bin",
               f"-DCMAKE_LIBRARY_OUTPUT_DIRECTORY={case.source}/lib")
    leaves_alone(case, [case.build / "bin", case.source / "lib"])


def outside_both_trees_and_through_a_link():
    case = with_library()
    (case.scratch / "link").symlink_to(case.build)
    case.configure(f"-DEXECUTABLE_OUTPUT_PATH={case.scratch}/far away",
                   f"-DLIBRARY_OUTPUT_PATH={case.scratch}/link/lib",
                   generator="Unix Makefiles").passes()
    case.make().passes()
    leaves_alone(case, [case.scratch / "far away", case.build / "lib"])


def for_one_configuration_of_several():
    case = grow(project(TOOL))
    case.configure(f"-DCMAKE_RUNTIME_OUTPUT_DIRECTORY_DEBUG={case.scratch}/out/$<CONFIG>",
                   generator="Ninja Multi-Config").passes()
    case.make().passes()
    leaves_alone(case, [case.scratch / "out"], "-C", "Debug")


def in_the_install_prefix_and_an_option_of_the_project():
    case = grow(project("""add_executable(tool tool.c)
set_target_properties(tool PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROGRAMS}/bin)
add_custom_command(TARGET tool POST_BUILD COMMAND mkdir -p ${CMAKE_INSTALL_PREFIX}
                   COMMAND cp $<TARGET_FILE:tool> ${CMAKE_INSTALL_PREFIX})
add_benchmark(lines COMMAND tool COUNT .)
add_benchmark(installed COMMAND ${CMAKE_INSTALL_PREFIX}/tool COUNT .)
file(WRITE ${CMAKE_SOURCE_DIR}/generated/where ${CMAKE_BINARY_DIR})"""))
    case.ready(f"-DPROGRAMS={case.scratch}/out", f"-DCMAKE_INSTALL_PREFIX={case.scratch}/prefix")
    leaves_alone(case, [case.scratch / "out", case.scratch / "prefix", case.source / "generated"])


def in_a_linked_subfolder_of_the_repository_and_built_in_place():
    case = project(TOOL, name="a b")
    top = case.source
    case.source = case.source.rename(case.scratch / "inner")
    top.mkdir()
    case.source.rename(top / "inner")
    case.source = top / "inner"
    case.git("init", top)
    for count in 1, 2:
        set_lines(case, count)
        case.git("add", ".")
        case.git("commit", "--message=More")
    (case.scratch / "link").symlink_to(top)
    case.build = case.source = case.scratch / "link" / "inner"
    sees_growth(case.ready())
    sees_growth(case)


def for_fetched_dependencies():
    dependency = Case("dependency")
    for tag, text in ("v1", "line\n"), ("v2", "line\nline\n"):
        dependency.write("lines.txt", text)
        dependency.commit(tag)
        dependency.git("tag", tag)
    case = project(f"""include(FetchContent)
FetchContent_Declare(data GIT_REPOSITORY {dependency.source} GIT_TAG v1)
FetchContent_MakeAvailable(data)
add_benchmark(lines COMMAND cat ${{data_SOURCE_DIR}}/lines.txt COUNT .)""", "NONE")
    case.commit("Fetch")
    case.edit("CMakeLists.txt", "GIT_TAG v1", "GIT_TAG v2")
    case.commit("Bump")
    case.ready(f"-DFETCHCONTENT_BASE_DIR={case.scratch}/fetched")
    case.ready("-DFETCHCONTENT_FULLY_DISCONNECTED=ON")
    leaves_alone(case, [case.scratch / "fetched"])


run_checks(in_a_build_folder_inside_the_source_tree, outside_both_trees_and_through_a_link,
           for_one_configuration_of_several, in_the_install_prefix_and_an_option_of_the_project,
           in_a_linked_subfolder_of_the_repository_and_built_in_place, for_fetched_dependencies)
