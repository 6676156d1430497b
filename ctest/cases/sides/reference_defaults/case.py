"""A default stays as the reference has it, whatever its name, and the user's choices carry over."""

import json

from harness import PREFIX
from two_commits import project, run_checks, sees_growth


def counting(*conditions):
    """Benchmarks that print a second line where their condition holds."""
    return "".join(f"""set(text a)
if({condition})
  set(text a b)
endif()
add_benchmark(row{index} COMMAND printf "%s\\\\n" ${{text}} COUNT .)
""" for index, condition in enumerate(conditions))


def changed_by_the_commit():
    case = project("""set(CMAKE_C_STANDARD 99 CACHE STRING "")
set(TABLES_DIR /opt/old CACHE PATH "")
if(NOT CMAKE_BUILD_TYPE)
  set(CMAKE_BUILD_TYPE Debug CACHE STRING "" FORCE)
endif()
if(NOT CMAKE_CXX_STANDARD EQUAL 20)
  message(FATAL_ERROR "the user's choice is lost")
endif()
""" + counting("CMAKE_C_STANDARD EQUAL 11", "CMAKE_BUILD_TYPE MATCHES Rel", "TABLES_DIR MATCHES w"),
                   "NONE")
    case.commit("Old defaults")
    for old, new in ("D 99", "D 11"), ("E Debug", "E Release"), ("/old", "/new"):
        case.edit("CMakeLists.txt", old, new)
    case.commit("New defaults")
    case.configure("-DCMAKE_CXX_STANDARD=20", "-DCMAKE_C_STANDARD=17").passes()
    sees_growth(case.ready("-UCMAKE_C_ST*"))


def from_a_preset_a_toolchain_file_and_a_cache_script():
    case = project("set(LEVEL 0 CACHE STRING \"\")\n" + counting(
        "LEVEL EQUAL 2", "UNDECLARED EQUAL 2", "CMAKE_C_FLAGS MATCHES =2", "SCRIPTED EQUAL 2"))
    case.build = case.source / "build"
    case.write(".gitignore", "/build\n/CMakeUserPresets.json\n")
    case.write("CMakeUserPresets.json", json.dumps({"version": 3, "configurePresets": [
        {"name": "mine", "inherits": "base", "cacheVariables": {"CMAKE_PREFIX_PATH": str(PREFIX)}}
    ]}))
    for level in "12":
        case.write("tools.cmake", f"set(CMAKE_C_FLAGS_INIT -DLEVEL={level})\n")
        case.write("script.cmake", f'set(SCRIPTED {level} CACHE STRING "")\n')
        case.write("CMakePresets.json", json.dumps({"version": 3, "configurePresets": [{
            "name": "base", "generator": "Ninja", "binaryDir": "${sourceDir}/build",
            "toolchainFile": "${sourceDir}/tools.cmake",
            "cacheVariables": {"LEVEL": level, "UNDECLARED": level}}]}))
        case.commit(f"Level {level}")
    case.run("cmake", "--preset", "mine", "-C", "script.cmake", PWD=case.source).passes()
    sees_growth(case)


def from_a_toolchain_file_in_the_environment():
    case = project(counting("CMAKE_C_FLAGS MATCHES =2"))
    for level in "12":
        case.write("tools.cmake", f"set(CMAKE_C_FLAGS_INIT -DLEVEL={level})\n")
        case.commit(f"Level {level}")
    case.run("cmake", "-B", case.build, "-G", "Ninja", CMAKE_PREFIX_PATH=PREFIX,
             CMAKE_TOOLCHAIN_FILE=case.source / "tools.cmake").passes()
    sees_growth(case)


run_checks(changed_by_the_commit, from_a_preset_a_toolchain_file_and_a_cache_script,
           from_a_toolchain_file_in_the_environment)
