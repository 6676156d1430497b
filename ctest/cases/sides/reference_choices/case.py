"""What a project forces into the cache, or once left there, is not the user's choice."""

from harness import PREFIX
from two_commits import project, run_checks, sees_growth, sides

PRINTING = 'add_benchmark(lines COMMAND printf "%s\\\\n" ${words} COUNT .)'


def forcing(forced, words, languages="NONE"):
    case = project(f"# Forced\n{words}\n{PRINTING}", languages)
    case.commit("Free")
    case.edit("CMakeLists.txt", "# Forced", f'set({forced} CACHE STRING "" FORCE)')
    case.commit("Forced")
    return case


def forced_flags(languages="NONE"):
    return forcing('CMAKE_C_FLAGS "${CMAKE_C_FLAGS} -DN=2"',
                   'string(REGEX MATCHALL "-O2|N=2" words "${CMAKE_C_FLAGS}")\n'
                   "list(REMOVE_DUPLICATES words)", languages)


def added_to_typed_flags():
    sees_growth(forced_flags().ready("-D", "CMAKE_C_FLAGS=-O2 -DA=é;b"))


def added_to_inherited_flags_twice():
    case = forced_flags("C")
    case.run("cmake", "-B", case.build, "-G", "Ninja", CMAKE_PREFIX_PATH=PREFIX,
             CFLAGS="-O2").passes()
    sees_growth(case.ready())


def in_place_of_a_typed_build_type():
    case = forcing("CMAKE_BUILD_TYPE Debug",
                   'string(REGEX MATCHALL "[Dgs]" words $CACHE{CMAKE_BUILD_TYPE})')
    sees_growth(case.ready("-DCMAKE_BUILD_TYPE=Release"))


def a_default_that_the_cache_kept():
    case = project('set(N 1 CACHE STRING "")\n'
                   'add_benchmark(lines COMMAND seq ${N} COUNT .)', "NONE")
    case.commit("One")
    case.ready().edit("CMakeLists.txt", "N 1", "N 2")
    case.commit("Two")
    case.ready().ctest(BENCHGATE_AGAINST="HEAD~1").fails().says(
        "keeps N=1", f"cmake -U N {case.build}", "-DN=1")

    def both_have(count):
        case.ctest(BENCHGATE_AGAINST="HEAD~1").passes()
        assert sides(case) == {"lines": ("ok", count, count)}, sides(case)

    def edit_cache():
        case.edit(case.build / "CMakeCache.txt", "\nN:STRING=1", "\nN:STRING=5")
        case.ready()

    edit_cache()
    both_have(5)
    case.ready("-DN=1")
    both_have(1)
    edit_cache()
    both_have(5)
    sees_growth(case.ready("-U", "N"))


run_checks(added_to_typed_flags, added_to_inherited_flags_twice, in_place_of_a_typed_build_type,
           a_default_that_the_cache_kept)
