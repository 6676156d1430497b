"""Layouts under each generator and linker, for objects and for static and shared libraries."""

import shutil

from harness import skip_if_portable
from placed import DIRECT, PROGRAM, passes_across_layouts, placed
from two_commits import run_checks

skip_if_portable("layouts")


def library(kind, properties=""):
    return (f"add_library(hot {kind} hot.c)\nadd_executable(tool main.c)\n"
            f"target_link_libraries(tool PRIVATE hot)\n{properties}\n{DIRECT}")


VERSIONED = library("SHARED", "set_target_properties(hot PROPERTIES VERSION 1.2 SOVERSION 1)")


def linked_with(flags):
    return f"-DCMAKE_EXE_LINKER_FLAGS={flags}", f"-DCMAKE_SHARED_LINKER_FLAGS={flags}"


def ninja_with_response_files_and_spaces():
    passes_across_layouts(placed(library("STATIC"), "-DCMAKE_NINJA_FORCE_RESPONSE_FILE=1",
                                 name="a project"))


def several_configurations():
    passes_across_layouts(placed(VERSIONED, generator="Ninja Multi-Config"))


def makefiles_with_the_old_kind_of_search_path():
    passes_across_layouts(placed(VERSIONED, *linked_with("-Wl,--disable-new-dtags"),
                                 "-DCMAKE_C_USE_RESPONSE_FILE_FOR_OBJECTS=1",
                                 generator="Unix Makefiles", name="a project"))


def a_search_path_from_the_programs_own_folder():
    passes_across_layouts(placed(VERSIONED, "-DCMAKE_BUILD_RPATH_USE_ORIGIN=ON"))


def each_linker_while_it_drops_unused_sections():
    for linker in ("bfd", "gold", "lld", "mold"):
        if shutil.which(f"ld.{linker}"):
            passes_across_layouts(placed(library("STATIC"),
                                         *linked_with(f"-fuse-ld={linker} -Wl,--gc-sections")))


def clang_with_warnings_as_errors():
    if shutil.which("clang"):
        passes_across_layouts(placed(PROGRAM + DIRECT, "-DCMAKE_C_COMPILER=clang",
                                     "-DCMAKE_C_FLAGS=-Wall -Werror -DSOME"))


run_checks(ninja_with_response_files_and_spaces, several_configurations,
           makefiles_with_the_old_kind_of_search_path, a_search_path_from_the_programs_own_folder,
           each_linker_while_it_drops_unused_sections, clang_with_warnings_as_errors)
