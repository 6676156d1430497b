"""MEASURE allocations counts every kind of call, and says so where it can't count."""

import os
import shutil

from harness import Case, skip_if_portable
from two_commits import run_checks

skip_if_portable("allocations")

POOL = "static char pool[1 << 22]; static size_t used;\n"
MALLOC = POOL + ('extern "C" void* malloc(size_t n) { return pool + (used += (n + 15) & ~15); }\n'
                 'extern "C" void free(void*) {}\n')
NEW = POOL + "void* operator new(size_t) { return pool; }\nvoid operator delete(void*) noexcept {}"
HIDDEN = "-Wl,--version-script=${CMAKE_SOURCE_DIR}/hide_all"
WAYS_TO_START = ("execl", "execle", "execlp", "execv", "execve", "execvp", "execvpe", "execveat",
                 "fexecve", "posix_spawn", "posix_spawnp", "popen", "system", "syscall")


def project(body):
    case = Case()
    case.write("CMakeLists.txt", "cmake_minimum_required(VERSION 3.22)\nproject(heap CXX)\n"
               "find_package(Benchgate REQUIRED)\nenable_testing()\nset(CMAKE_CXX_STANDARD 17)\n"
               f"add_executable(heap heap.cpp)\n{body}\n")
    return case


def counts_and_guards():
    case = project("""
add_benchmark(kinds COMMAND heap kinds {reps} MEASURE allocations)
add_benchmark(elsewhere COMMAND sh -c "$0 elsewhere {reps}" $<TARGET_FILE:heap> MEASURE allocations
              METRIC allocated_bytes TOLERANCE 5%)
add_benchmark(none COMMAND heap none {reps} MEASURE allocations)
add_benchmark(one COMMAND heap kinds 3 METRIC calls MEASURE allocations)
add_benchmark_guard(clean FIGURE none/allocations AT_MOST 0)""").ready()
    case.save().passes()
    figures = case.figures()
    values = {name: figure["value"] for name, figure in figures.items()}
    assert (values["kinds/allocations"], values["kinds/allocated_bytes"]) == (8, 1000), values
    assert (values["elsewhere/allocations"], values["none/allocations"]) == (24, 0), values
    assert 1_000_000 < values["none/peak_heap_bytes"] < 1_200_000, values
    assert 25 <= values["one/calls"] < 30 and "one/allocated_bytes" not in values, values
    assert [figures[f"elsewhere/{name}"]["tolerance"]
            for name in ("allocations", "allocated_bytes")] == [0.01, 0.05]
    case.ctest().passes()
    case.edit("heap.cpp", 'job != "none"', "left % 2 == 0")
    case.make().passes()
    case.ctest("-R", "guard|none").fails().says(
        "REFUSING guard clean: none/allocations is 4", "REGRESSED none/allocations")


def measure(case, *command):
    return case.benchgate("measure", "--measure", "allocations", "--json", "--", *command)


def own_allocators_are_errors():
    own = {"malloc": (MALLOC, ""), "hidden_malloc": (MALLOC, HIDDEN), "new": (NEW, ""),
           "hidden_new": (NEW, HIDDEN), "static_new": (NEW, "-static-libstdc++")}
    counted = {"wrapped_new": ("void* operator new(size_t n) { return malloc(n); }", ""),
               "static_runtime": ("", "-static-libstdc++")}
    programs = {**own, **counted}
    case = project("".join(f"add_executable({name} main.cpp {name}.cpp)\n"
                           f"target_link_options({name} PRIVATE {flags})\n"
                           for name, (_, flags) in programs.items()))
    case.write("hide_all", "{ local: *; };\n")
    case.write("main.cpp", "int* volatile kept;\nint main() { kept = new int; }\n")
    for name, (text, _) in programs.items():
        case.write(f"{name}.cpp", f"#include <stdlib.h>\n{text}\n")
    case.ready()
    for name in own:
        measure(case, case.build / name).exits(2).says("an allocator of its own")
    for name in counted:
        assert measure(case, case.build / name).passes().json()["figures"][0]["value"] >= 1


def unreached_programs_are_errors():
    case = project("add_executable(starter starter.cpp)\nadd_executable(fixed starter.cpp)\n"
                   "target_link_options(fixed PRIVATE -static)").ready()
    fixed, heap, starter = (case.build / name for name in ("fixed", "heap", "starter"))
    for command in ([fixed], [fixed, "system", "keep"], ["sh", "-c", f"{fixed}; true"],
                    ["env", "-i", heap, "none", "1"]):
        measure(case, *command).exits(2).says("can't be counted", "linked statically")
    for way in WAYS_TO_START:
        measure(case, starter, way, "keep").passes()
        measure(case, starter, way, "clear").exits(2).says("started without LD_PRELOAD")
    measure(case, "sh", "-c", "env ./missing; true").passes()
    case.write("script", "true\n")
    (case.source / "script").chmod(0o755)
    measure(case, "env", case.source / "script").passes()
    if emulator := shutil.which("qemu-x86_64"):
        measure(case, emulator, heap, "none", "1").exits(2).says("can't be counted")


def sanitizers_are_named():
    case = project("""
include(CheckLinkerFlag)
foreach(kind address leak)
  check_linker_flag(CXX -fsanitize=${kind} has_${kind})
  if(has_${kind})
    add_executable(with_${kind} starter.cpp)
    target_link_options(with_${kind} PRIVATE -fsanitize=${kind})
  endif()
endforeach()""").ready()
    for program in case.build.glob("with_*"):
        measure(case, program).exits(2).says("built with a sanitizer")


def rare_allocations_are_found():
    case = project("""
add_benchmark(rare COMMAND heap rare {reps} MEASURE allocations MAX_TIME 600s)
add_benchmark(few COMMAND heap rare {reps} MEASURE allocations MAX_REPS 100)
add_benchmark(slow COMMAND heap slow {reps} MEASURE allocations MAX_TIME 1s)""").ready()
    case.save().passes()
    values = [case.figures()[f"{name}/allocations"]["value"] for name in ("rare", "few", "slow")]
    assert values == [0.016, 0, 0], values


def count(case, *command, **env):
    ran = case.benchgate("measure", "--measure", "allocations", "--json", "--", *command, **env)
    return ran.passes().json()["figures"][0]["value"]


def other_allocators_are_counted():
    case = project("""
foreach(allocator jemalloc mimalloc)
  add_executable(${allocator}_heap heap.cpp)
  target_link_libraries(${allocator}_heap PRIVATE -Wl,--no-as-needed ${allocator})
  add_benchmark(${allocator} COMMAND ${allocator}_heap kinds {reps} MEASURE allocations REPS 5000)
endforeach()
add_executable(direct direct.cpp)
target_link_libraries(direct PRIVATE jemalloc)""")
    case.write("direct.cpp", "#include <jemalloc/jemalloc.h>\nint main() { mallocx(8, 0); }\n")
    case.ready().save().passes()
    for row in ("jemalloc", "mimalloc"):
        calls, asked, peak = (case.figures()[f"{row}/{metric}"]["value"]
                              for metric in ("allocations", "allocated_bytes", "peak_heap_bytes"))
        assert (calls, asked) == (8, 1000) and 1_000_000 < peak < 1_300_000, case.figures()
    measure(case, case.build / "direct").exits(2).says("by other names than malloc")


def plug_ins_are_counted_or_refused():
    mapped = ("void* operator new(size_t n) { static char* next = (char*)mmap(0, 1 << 26, 3, "
              "MAP_PRIVATE | MAP_ANONYMOUS, -1, 0); return next += n; }")
    with_malloc = "\nvoid* volatile first = malloc(1);"
    plug_ins = {"plain": ("", ""), "named": (NEW, HIDDEN), "stripped": (NEW, f"{HIDDEN} -s"),
                "mapped": (mapped, f"{HIDDEN} -s"), "mixed": (mapped + with_malloc, f"{HIDDEN} -s")}
    case = project("enable_language(C)\nadd_executable(host host.c)\n"
                   "target_link_libraries(host PRIVATE ${CMAKE_DL_LIBS})\n"
                   "set_property(TARGET host PROPERTY BUILD_RPATH ${CMAKE_BINARY_DIR})\n" +
                   "".join(f"add_library({name} MODULE plug_in.cpp {name}.cpp)\n"
                           f"target_link_options({name} PRIVATE {flags})\n"
                           for name, (_, flags) in plug_ins.items()))
    case.write("hide_all", "{ global: work; local: *; };\n")
    case.write("plug_in.cpp", 'int* volatile kept;\nextern "C" void work() { kept = new int; }\n')
    for name, (text, _) in plug_ins.items():
        case.write(f"{name}.cpp", f"#include <stdlib.h>\n#include <sys/mman.h>\n{text}\n")
    host = case.ready().build / "host"
    assert count(case, host, "libplain.so", "{reps}") == 1
    for name in ("named", "stripped", "mapped", "mixed"):
        measure(case, host, f"lib{name}.so", "{reps}").exits(2).says(
            f"lib{name}.so", "allocator of its own")
    measure(case, host, "libplain.so", "{reps}", "deep").exits(2).says("RTLD_DEEPBIND")


def the_callers_shell_makes_no_difference():
    case = project("""
add_benchmark(told COMMAND sh -c "test $OWN = 1" ENVIRONMENT OWN=1 MEASURE allocations)""")
    case.configure().passes()
    case.save().passes()
    crowded = {f"VARIABLE_{number}": "x" for number in range(200)}
    command = ("sh", "-c", "sort /dev/null")
    assert count(case, *command, LC_ALL="C.UTF-8", **crowded) == count(case, *command, LC_ALL="C")


def google_benchmark_starts_once():
    prefix = os.environ.get("CASE_NEW_BENCHMARK")
    if not prefix:
        return
    case = project(f"find_package(benchmark REQUIRED PATHS {prefix} NO_DEFAULT_PATH)\n"
                   "add_executable(micro micro.cpp)\n"
                   "target_link_libraries(micro PRIVATE benchmark::benchmark)")
    case.write("micro.cpp", "#include <benchmark/benchmark.h>\nint* volatile kept;\n"
               "const bool filled = [] { for (int i = 0; i < 100000; ++i) kept = new int; "
               "return true; }();\nBENCHMARK_MAIN();\n")
    assert 100_000 < count(case, case.ready().build / "micro", "--benchmark_list_tests") < 110_000


run_checks(counts_and_guards, own_allocators_are_errors, unreached_programs_are_errors,
           sanitizers_are_named, rare_allocations_are_found, other_allocators_are_counted,
           plug_ins_are_counted_or_refused, the_callers_shell_makes_no_difference,
           google_benchmark_starts_once)
