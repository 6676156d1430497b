"""What LAYOUTS decides, what it costs, and what it leaves alone."""

import re

from harness import skip_if_portable
from placed import (DIRECT, MAIN, PROGRAM, REPORTS, against_parent, hot, passes_across_layouts,
                    placed)
from two_commits import files_in, project, run_checks

skip_if_portable("layouts")


def verdict(case, *flags, **env):
    return against_parent(case, *flags, **env)[1]["verdict"]


def the_three_settings():
    case = placed(PROGRAM + DIRECT)
    assert verdict(case, BENCHGATE_LAYOUTS="off") == "regressed"
    passes_across_layouts(case)
    case.ctest(BENCHGATE_LAYOUTS="some").fails().says("BENCHGATE_LAYOUTS", "confirm, always, off")

    # Five times the work, in a position that is five times as fast.
    case.git("checkout", "HEAD~1", "--", "hot.c")
    case.edit("hot.c", "return 1 *", "return 5 *")
    case.commit("More work")
    assert verdict(case) == "ok"
    case.edit("CMakeLists.txt", "COMMAND tool", "COMMAND tool LAYOUTS always")
    against_parent(case)[0].fails().says("+0.0% as linked, +400.0% across 32 layouts")


def an_alignment_is_a_real_change():
    case = project(PROGRAM + DIRECT.replace("tool", "tool LAYOUTS always"))
    case.write("main.c", MAIN)
    aligned, plain = (hot(0, slow=2, attribute=attribute)
                      for attribute in ("__attribute__((aligned(64)))", ""))
    case.write("hot.c", aligned)
    case.commit("Aligned")
    for text, wanted, change in ((plain, "regressed", 1), (aligned, "improved", -0.5)):
        case.write("hot.c", text)
        case.commit("The other way")
        figure = against_parent(case.ready("-DCMAKE_BUILD_TYPE=Debug"))[1]
        assert (figure["verdict"], figure["change"]) == (wanted, change), figure


def start_up_code_and_other_objects_move_too():
    case = project(PROGRAM + DIRECT.replace("tool", "tool LAYOUTS always"))
    case.write("hot.c", "int hot(void) { return 0; }\n")
    case.write("main.c", """#include <stdint.h>
#include <stdio.h>
int hot(void);
int main(void) {
  FILE* log = fopen(LOG, "a");
  fprintf(log, "%d %d\\n", (int)((uintptr_t)main % 64), (int)((uintptr_t)hot % 64));
  puts("10 ms");
}
""".replace("LOG", f'"{case.scratch}/log"'))
    case.commit("One")
    case.commit("Two")
    case.ready("-DCMAKE_BUILD_TYPE=Release").ctest(BENCHGATE_AGAINST="HEAD~1").passes()
    places = [tuple(map(int, line.split())) for line in (case.scratch / "log").open()]
    assert {main // 16 for main, _ in places} == {0, 1, 2, 3}, places
    assert len({(main - other) % 64 for main, other in places}) > 1, places


def with_linker(script, body):
    """Every link goes through this shell text."""
    case = placed(body)
    launcher = case.scratch / "linker.sh"
    launcher.write_text(f'#!/bin/sh\n{script}\nexec "$@"\n')
    launcher.chmod(0o755)
    return case.ready(f"-DCMAKE_C_LINKER_LAUNCHER={launcher}")


def layouts_are_linked_once_and_outside_the_users_files():
    case = with_linker('case "$*" in *before-*) echo >>"${0%/*}/links";; esac\n'
                       'for word; do [ "$last" = -o ] && echo $$ >"$word.log"; last=$word; done',
                       PROGRAM + "target_link_options(tool PRIVATE LINKER:-Map=tool.map)\n" +
                       DIRECT + DIRECT.replace("place", "again"))

    def users_files():
        return {path: content for path, content in files_in(case.build).items()
                if path.relative_to(case.build).parts[0] not in ("benchgate", "bench-results",
                                                                 "Testing", ".ninja_log")}
    before = users_files()
    links = []
    for _ in range(2):
        passes_across_layouts(case)
        links.append((case.scratch / "links").read_text().count("\n"))
    # The blocks, and the single layouts that were tried first.
    assert 2 * 28 <= links[0] == links[1] <= 2 * (28 + 15), links
    assert users_files() == before
    assert not (case.build / "benchgate/layouts/in-use").exists()


def twice_as_slow(seconds_a_link):
    case = with_linker(f'case "$*" in *in-use*) sleep {seconds_a_link};; esac', PROGRAM + DIRECT)
    for time in (10, 20):
        case.write("hot.c", f"int hot(void) {{ return {time}; }}\n")
        case.commit("A time")
    case.make().passes()
    return case


def slow_links_give_single_layouts():
    case = twice_as_slow(seconds_a_link=1)
    ran, figure = against_parent(case, BENCHGATE_MAX_TIME="0")
    ran.fails().says("+100.0% as linked, +100.0% across 8 layouts")
    assert figure["verdict"] == "regressed", figure


def the_verdict_as_linked_stands_when_no_layout_fits():
    case = twice_as_slow(seconds_a_link=15)
    against_parent(case, BENCHGATE_MAX_TIME="0")[0].fails().says(
        "REGRESSED place", "judged as linked, because too few layouts fit", "may take 30 s")


def max_time_bounds_the_links_too():
    ran = against_parent(twice_as_slow(seconds_a_link=60), BENCHGATE_MAX_TIME="6s")[0]
    ran.fails().says("REGRESSED place", "judged as linked, because")
    assert float(re.search(r"([0-9.]+) s linking", ran.output)[1]) < 30, ran.output


def what_cannot_be_linked_again_is_judged_as_it_is():
    patched = project(PROGRAM + DIRECT + """set(time ${CMAKE_SOURCE_DIR}/time)
set_target_properties(tool PROPERTIES LINK_DEPENDS ${time})
add_custom_command(TARGET tool POST_BUILD
                   COMMAND ${CMAKE_OBJCOPY} --update-section .time=${time} $<TARGET_FILE:tool>)""")
    patched.write("main.c", MAIN)
    patched.write("hot.c", '__attribute__((section(".time"))) char ms = 1;\n'
                           "int hot(void) { return ms; }\n")
    for time in "\x10\x50":
        patched.write("time", time)
        patched.commit("Data that a later step puts in")
    against_parent(patched.ready("-DCMAKE_BUILD_TYPE=Debug"))[0].fails().says(
        "judged as linked", "is not what its link gives")

    broken = with_linker('case "$*" in *in-use*) echo no licence >&2; exit 3;; esac',
                         PROGRAM + DIRECT)
    against_parent(broken)[0].fails().says("REGRESSED", "can't be linked again", "no licence")

    script = project(f"add_benchmark(place COMMAND cat ${{CMAKE_SOURCE_DIR}}/time {REPORTS})",
                     "NONE")
    for time in (10, 50):
        script.write("time", f"{time} ms\n")
        script.commit("A time")
    against_parent(script.ready("-DCMAKE_BUILD_TYPE=Debug"))[0].fails().says(
        "REGRESSED", "it runs nothing that both builds can link again")


run_checks(the_three_settings, an_alignment_is_a_real_change,
           start_up_code_and_other_objects_move_too,
           layouts_are_linked_once_and_outside_the_users_files, slow_links_give_single_layouts,
           the_verdict_as_linked_stands_when_no_layout_fits,
           max_time_bounds_the_links_too, what_cannot_be_linked_again_is_judged_as_it_is)
