"""The module on Windows and macOS, as far as CMake's own variables can stand in for those."""

from consumer import declared_tests
from harness import CHECKOUT, PREFIX, Case
from two_commits import TOOL, grow, project, run_checks, sides


def on(host, body):
    """project() sets the host's variables, so they are replaced after it."""
    case = project(body)
    case.edit("CMakeLists.txt", "find_package", f"set({host})\nfind_package")
    return case


def windows_builds_as_usual():
    module = Case()
    module.write("windows.cmake", "set(CMAKE_HOST_WIN32 1)\n")
    module.run("cmake", "-S", CHECKOUT, "-B", module.build,
               f"-DCMAKE_PROJECT_INCLUDE={module.source}/windows.cmake").passes()
    module.run("cmake", "--install", module.build, "--prefix", module.scratch / "prefix").passes()
    assert not (module.scratch / "prefix/bin").exists()
    for way_in in ("find_package(Benchgate REQUIRED)\n" * 2,
                   f'add_subdirectory("{CHECKOUT}" tool2)'):
        case = on("CMAKE_HOST_WIN32 1", TOOL + "add_benchmark(own SOURCES tool.c)\n")
        case.edit("CMakeLists.txt", "find_package(Benchgate REQUIRED)", way_in)
        ran = case.configure("-DBENCHGATE_ENABLE=ON",
                             f"-DCMAKE_PREFIX_PATH={module.scratch}/prefix").passes()
        assert ran.output.count("Benchgate:") == 1 and str(PREFIX) not in ran.output, ran.output
        ran.says("doesn't run on Windows").never_says("Warning")
        case.make().passes()
        assert (case.build / "tool").exists() and not declared_tests(case)


def a_mac_refuses_suites_that_would_share_files():
    suites = "add_benchmark_suite(vm)\nadd_benchmark_suite(VM)\n"
    on("CMAKE_HOST_APPLE 1", suites).configure().fails().says("share its files with the suite vm")
    project(suites).configure().passes()


def without_proc_a_typed_option_is_still_known():
    """It has the candidate's default, so only the command line shows that it was chosen."""
    case = on("CMAKE_HOST_SYSTEM_NAME Darwin", 'set(N 1 CACHE STRING "")\n' + TOOL +
              "target_compile_definitions(tool PRIVATE N=${N})\n")
    case.write("lines.h", "#define LINES N\n")
    case.commit("One")
    case.edit("CMakeLists.txt", "set(N 1", "set(N 2")
    case.configure("-DN=2").passes()
    case.ctest(BENCHGATE_AGAINST="HEAD").passes()
    assert sides(case) == {"lines": ("ok", 2, 2)}


def git_that_refuses_or_is_missing_is_named():
    case = grow(project(TOOL)).ready()
    for against in "HEAD~1", "":
        case.ctest(BENCHGATE_AGAINST=against, GIT_TEST_ASSUME_DIFFERENT_OWNER="1",
                   GIT_CONFIG_GLOBAL="/dev/null", GIT_CONFIG_NOSYSTEM="1").fails().says(
            "belongs to another user", "safe.directory")
    case.benchgate("against", PATH="/no/such/folder").exits(2).says("needs git; install it")


run_checks(windows_builds_as_usual, a_mac_refuses_suites_that_would_share_files,
           without_proc_a_typed_option_is_still_known, git_that_refuses_or_is_missing_is_named)
