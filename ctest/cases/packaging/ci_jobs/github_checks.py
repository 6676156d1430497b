"""The action, in each kind of run."""

import re
import shutil
from concurrent.futures import ThreadPoolExecutor

from github_job import pull_request, push, run_action
from server import BOT, PERSON
from world import AWKWARD_BRANCH, World


def commands_in(job):
    """What GitHub would obey, by its level."""
    return re.findall(r"^\s*::(\w[\w-]*)", job.output, re.M)


def others_slowdowns_are_not_blamed():
    world = World()
    fork = world.diverge()
    job = pull_request(world, stale_base=fork).passes().compared(world.sha("main"))
    assert not commands_in(job), job.output
    assert "Benchgate passed" in (job.folder.parent / "temp/summary").read_text()
    assert (world.scratch / "a/bench-results/report.html").exists()
    job = pull_request(world, stale_base=fork, depth=0).passes().compared(world.sha("main"))
    world.git("-C", job.folder, "rev-parse", "--is-shallow-repository").says("false")


def a_checked_out_branch_meets_its_fork_point():
    world = World()
    fork = world.diverge(mine=2)
    pull_request(world, checked_out=world.sha("topic")).fails().compared(fork, mine="changed")
    push(world, "topic").fails().compared(fork, mine="changed")
    # The first parent of this merge is the change itself.
    world.git("switch", "topic")
    world.git("merge", "--no-edit", "main")
    pull_request(world, checked_out=world.sha()).fails().compared(world.sha("main"), mine="changed")


def a_merge_queue_meets_the_entry_before_it():
    world = World()
    world.diverge(mine=2)
    world.git("switch", "--detach")
    ahead = world.change("Ahead in the queue", theirs=3)
    for entry in world.merged(ahead), world.rebased(ahead):
        run_action(world, world.check_out(entry), "merge_group",
                   {"merge_group": {"base_sha": ahead, "head_sha": entry}}, entry,
                   "refs/heads/gh-readonly-queue/main/pr-7").fails().compared(ahead, mine="changed")
    assert not world.server.comments


def a_queue_that_squashes_keeps_the_accept_line():
    world = World()
    world.diverge(mine=2, message="Check more\n\nBenchgate-Accept: mine/count +1 checks more")
    entry = world.squashed()
    world.git("push", world.origin, "topic:refs/pull/7/head")
    ref = f"refs/heads/gh-readonly-queue/main/pr-7-{world.sha('main')}"
    group = {"base_sha": world.sha("main"), "head_sha": entry, "head_ref": ref}
    run_action(world, world.check_out(entry), "merge_group", {"merge_group": group}, entry,
               ref).passes().compared(world.sha("main"), mine="accepted")


def only_the_default_branchs_own_commit_is_recorded():
    world = World()
    fork = world.diverge(mine=2)
    push(world).passes()
    for name in "issue_comment", "workflow_run":
        run_action(world, world.check_out(world.sha("topic")), name, {}, world.sha("main"),
                   "refs/heads/main").fails().compared(fork, mine="changed")
    assert len(world.stored_runs()) == 1
    run_action(world, world.check_out(fork), "workflow_run", {}, world.sha("main"),
               "refs/heads/main").passes()
    assert len(world.stored_runs()) == 2


def a_container_works_or_names_the_cause():
    world = World()
    world.diverge(mine=2)
    # Only the clone is to seem another user's, and not the folder that stands for the server.
    world.write("../gitconfig", f"[safe]\ndirectory = {world.scratch}/origin.git\n")
    pull_request(world, GIT_TEST_ASSUME_DIFFERENT_OWNER="1",
                 GIT_CONFIG_GLOBAL=str(world.scratch / "gitconfig")).fails().compared(
        world.sha("main"), mine="changed")
    folder = world.check_out(world.sha("main"))
    shutil.rmtree(folder / ".git")
    run_action(world, folder, "push", {}, world.sha("main"), "refs/heads/main").fails().says(
        "::error", "install git before that step")


def only_the_changes_own_trailers_count():
    world = World()
    world.change("Long ago\n\nBenchgate-Accept: mine/count +5 an old excuse")
    world.diverge(mine=2)
    world.idle(40)
    pull_request(world).fails().compared(world.sha("main"), mine="changed")
    world.git("switch", "topic")
    world.change("Explain\n\nBenchgate-Accept: mine/count +1 checks more")
    world.idle(40)
    pull_request(world).passes().compared(world.sha("main"), mine="accepted")


def a_moved_submodule_is_fetched():
    world = World()
    library = world.scratch / "library"
    world.git("init", library)

    def release(count):
        world.write("../library/mine.txt", "step\n" * count)
        world.git("-C", library, "add", "--all")
        world.git("-C", library, "commit", "--message", "Release")

    release(1)
    world.git("submodule", "add", library.as_uri(), "library")
    world.edit("CMakeLists.txt", "/mine.txt", "/library/mine.txt")
    world.change("Use the library")
    release(2)
    world.git("submodule", "update", "--remote")
    world.git("switch", "--create", "topic")
    world.change("Update the library")
    pull_request(world).fails().compared(world.sha("main"), mine="changed")


def a_chosen_comparison_wins():
    world = World()
    world.git("tag", "--annotate", "--message", "Release", "v1")
    release = world.diverge()
    pull_request(world, BENCHGATE_AGAINST="v1").fails().compared(release, theirs="changed")
    pull_request(world, BENCHGATE_AGAINST="v2").fails().says("::error", "remote ref v2")
    push(world).passes()
    pull_request(world, BENCHGATE_HISTORY_COMPARE="main").passes().compared("main")
    pull_request(world, name="pull_request_target").fails().says("Use pull_request")


def a_chosen_branch_means_the_merge_base():
    world = World()
    fork = world.diverge(mine=2)
    push(world, "topic", BENCHGATE_AGAINST="origin/main").fails().compared(fork, mine="changed")
    push(world, "topic", BENCHGATE_AGAINST="main~0").fails().compared(
        world.sha("main"), mine="changed", theirs="changed")


def only_our_own_comment_is_replaced():
    world = World()
    world.diverge()
    for _ in range(230):
        world.server.add(PERSON, "Looks good")
    pull_request(world).passes()
    green = world.server.bodies()[230]
    assert "Benchgate passed" in green and "/team/project/actions/runs/99" in green
    world.server.comments[0]["body"] = green
    world.server.comments[1].update(user=None, body=green)
    world.server.add(BOT, "Coverage: 93%")
    before = world.server.bodies()
    world.git("switch", "topic")
    world.change("Slower", mine=2)
    pull_request(world).fails().says("::error title=Benchgate,file=CMakeLists.txt,line=5::")
    after = world.server.bodies()
    assert "Benchgate failed" in after.pop(230) and after == before[:230] + before[231:]

    for _ in range(2):
        pull_request(world, inputs={"name": "clang -->"})
        pull_request(world, inputs={"token": "own-token"})
    pull_request(world, inputs={"name": "quiet", "comment": "false"})
    assert len(world.server.comments) == len(before) + 2


def a_failed_build_replaces_a_green_comment():
    world = World()
    world.diverge()
    pull_request(world, disk="kept").passes()
    world.git("switch", "topic")
    world.edit("CMakeLists.txt", "enable_testing()", "message(FATAL_ERROR broken)")
    world.change("Break the build")
    job = pull_request(world, disk="kept").fails().says("configuring the project failed")
    [body] = world.server.bodies()
    assert "failed" in body and not (job.folder / "bench-results").exists()


def a_forks_token_changes_no_verdict():
    world = World()
    world.diverge()
    job = pull_request(world, token="fork-token").passes().says("no comment was made", "403")
    assert commands_in(job) == ["warning"] and not world.server.comments
    assert "Benchgate passed" in (job.folder.parent / "temp/summary").read_text()
    world.git("switch", "topic")
    world.change("Slower", mine=2)
    pull_request(world, token="fork-token").exits(1).says("::error")


def a_flood_of_failures_fits_a_comment():
    world = World()
    world.write("CMakeLists.txt", world.read("CMakeLists.txt") + """
        add_benchmark(many COMMAND cat ${CMAKE_CURRENT_SOURCE_DIR}/rows.txt TRIALS 1
                      PARSE "(?<name>[^ ]+) (?<time_ms>[0-9]+)" ROW {name})""")

    def rows(time):
        world.write("rows.txt", "".join(f"{'é' * 40}{n} {time if n % 2 else 10}\n"
                                        for n in range(1500)))

    rows(10)
    world.change("Many rows")
    world.git("switch", "--create", "topic")
    rows(90)
    world.change("Slower")
    pull_request(world).fails().never_says("no comment was made")
    [body] = world.server.bodies()
    assert "left out for length" in body and len(body.encode()) > 60000, len(body.encode())


def an_inconclusive_run_warns():
    world = World()
    project = world.read("CMakeLists.txt").partition("add_benchmark")[0]
    world.write("CMakeLists.txt", project)
    world.change("No benchmarks yet")
    push(world).fails().says("declares no benchmark")
    world.git("switch", "--create", "topic")
    world.write("CMakeLists.txt", project + "add_benchmark(fresh COMMAND echo step COUNT step)\n")
    world.change("Add a benchmark that runs nothing of the base's")
    job = pull_request(world).passes().says("::warning title=Benchgate::the run is inconclusive")
    assert commands_in(job) == ["warning"]
    assert "⚠️ Benchgate inconclusive" in world.server.bodies()[0]
    pull_request(world, BENCHGATE_STRICT="1").fails()
    assert "❌" in world.server.bodies()[0]


def a_kept_disk_works_twice():
    world = World()
    for runs in 1, 2:
        world.idle(1)
        job = push(world, disk="kept", BENCHGATE_STRICT="1").passes()
        assert len(world.stored_runs()) == runs
    recorded = world.sha()
    world.git("-C", job.folder, "branch", "--list").never_says("bench-history")
    world.diverge()
    for _ in range(2):
        job = pull_request(world, disk="kept").passes().compared(world.sha("main"))
    assert recorded in job.report("report.html") and len(world.stored_runs()) == 2

    # A default that a change moves must not come from the earlier job's cache.
    world.git("switch", "main")
    world.edit("CMakeLists.txt", "enable_testing()",
               'enable_testing()\nset(INPUT mine CACHE STRING "")')
    world.edit("CMakeLists.txt", "/mine.txt", "/${INPUT}.txt")
    world.change("Add an option")
    push(world, disk="kept").passes()
    world.git("switch", "--force-create", "topic")
    world.edit("CMakeLists.txt", "INPUT mine", "INPUT theirs")
    world.change("Move its default")
    pull_request(world, disk="kept").fails().compared(world.sha("main"), mine="changed")


def the_compilers_cache_serves_the_next_push():
    world = World()
    world.write("tool.c", "int main(void) { return 0; }\n")
    world.edit("CMakeLists.txt", "enable_testing()", "enable_testing()\nproject(more C)\n"
               "add_benchmark(tool SOURCES tool.c COUNT .)")
    world.change("Add a program")
    world.diverge()
    for hits in 1, 3:
        # A job's folder has the same path each time.
        shutil.rmtree(world.scratch / "disk", ignore_errors=True)
        job = pull_request(world, disk="disk").passes()
        assert not (job.folder / "bench-build/tool").exists(), "only the slots are built"
        world.run("ccache", "--dir", job.folder / "bench-build/benchgate/ccache",
                  "--print-stats").says(f"preprocessed_cache_hit {hits}", "cache_miss 1")
    assert "ccache" in world.read("../apt")


def two_jobs_push_history_at_once():
    world = World()
    sha = world.sha()
    for runs in 2, 4:
        world.on_push("")
        folders = [world.check_out(sha), world.check_out(sha)]
        # Neither push goes on until both have begun, so one of them must lose.
        world.on_push(f"touch arrived-{runs}-$$\nfor _ in $(seq 1200); do\n"
                      f"[ $(ls arrived-{runs}-* | wc -l) -ge 2 ] && exit; sleep 0.1; done; exit 1")
        with ThreadPoolExecutor() as pool:
            for job in pool.map(lambda folder: run_action(world, folder, "push", {}, sha,
                                                          "refs/heads/main"), folders):
                job.passes()
        assert len(world.stored_runs()) == runs
        assert len(list(world.origin.glob(f"arrived-{runs}-*"))) == 3


def a_refused_push_names_the_cure():
    world = World()
    folder = world.check_out(world.sha())
    world.on_push("echo '::stop-commands::no' >&2; exit 1")
    job = run_action(world, folder, "push", {}, world.sha(), "refs/heads/main")
    job.fails().says("the history was not stored", "contents: write")
    assert commands_in(job) == ["error"]
    run_action(world, folder, "push", {}, world.sha(), "refs/heads/main",
               {"history-branch": ""}).passes()
    run_action(world, folder, "push", {}, world.sha(), "refs/heads/main",
               {"history-branch": "main"}).fails().says("a branch of its own")


def the_runner_is_built_once_for_each_source():
    world = World()
    world.diverge(mine=2)
    pull_request(world, inputs={"packages": "valgrind\nlibfoo-dev *"}).fails()
    assert "libdw-dev ccache valgrind libfoo-dev *\n" in world.read("../apt")
    pull_request(world).fails()
    assert world.builds() == 1
    world.write("../tool/src/new.cpp", "")
    pull_request(world).fails()
    assert world.builds() == 2


def shards_give_one_comment():
    world = World()
    world.diverge(mine=2)
    for index in 1, 2:
        job = pull_request(world, BENCHGATE_SHARD=f"{index}/3")
        assert not (job.folder.parent / "temp/summary").exists() and not world.server.comments
    pull_request(world, inputs={"merge": "true"}).fails()
    assert "missing" in world.server.bodies()[0]
    pull_request(world, BENCHGATE_SHARD="3/3")
    job = pull_request(world, inputs={"merge": "true"})
    job.fails().compared(world.sha("main"), mine="changed")
    [body] = world.server.bodies()
    assert "missing" not in body

    for index in 1, 2, 3:
        push(world, BENCHGATE_SHARD=f"{index}/3").passes()
    push(world, inputs={"merge": "true"}).passes()
    stored = [world.git("-C", world.origin, "show", f"bench-history:{name}").json()
              for name in world.stored_runs()]
    assert sorted(each["row"] for run in stored for each in run["figures"]) == ["mine", "theirs"]


def names_stay_text():
    world = World(AWKWARD_BRANCH)
    folder = "sub, dir: x"
    row = "::stop-commands::x %0A ##[error]y"
    world.write(f"{folder}/CMakeLists.txt", world.read("CMakeLists.txt").partition("add_bench")[0]
                + f'add_benchmark("{row}" COMMAND cat ${{CMAKE_SOURCE_DIR}}/../mine.txt'
                  ' COUNT "${WORD}")')
    world.change("Move")
    inputs = {"source": folder, "build": "out dir", "cmake-args": "'-DWORD=s|$(touch hacked) x'"}
    push(world, inputs=inputs).passes()
    world.diverge(mine=2)
    push(world, "topic", inputs=inputs).fails().says("MORE COUNT")
    job = pull_request(world, inputs=inputs).fails().says("file=sub%2C dir%3A x/CMakeLists.txt")
    assert set(commands_in(job)) == {"error"}, job.output
    assert not list(world.scratch.rglob("hacked"))
    pull_request(world, inputs={"cmake-args": "'"}).fails().says("No closing quotation")


ALL = [others_slowdowns_are_not_blamed, a_checked_out_branch_meets_its_fork_point,
       a_merge_queue_meets_the_entry_before_it, only_the_changes_own_trailers_count,
       a_queue_that_squashes_keeps_the_accept_line, a_container_works_or_names_the_cause,
       only_the_default_branchs_own_commit_is_recorded,
       a_moved_submodule_is_fetched, a_chosen_comparison_wins,
       a_chosen_branch_means_the_merge_base, only_our_own_comment_is_replaced,
       a_failed_build_replaces_a_green_comment, a_forks_token_changes_no_verdict,
       a_flood_of_failures_fits_a_comment, an_inconclusive_run_warns, a_kept_disk_works_twice,
       the_compilers_cache_serves_the_next_push, two_jobs_push_history_at_once,
       a_refused_push_names_the_cure,
       the_runner_is_built_once_for_each_source, shards_give_one_comment, names_stay_text]
