"""The template, with the pipelines of docs/guides/ci.md, in each kind of pipeline."""

import json
import shutil
from string import Template

import yaml

from harness import doc_blocks
from server import MACHINE_USER, PERSON
from world import AWKWARD_BRANCH, Job, World

REQUEST = {"CI_MERGE_REQUEST_IID": "7", "CI_MERGE_REQUEST_PROJECT_ID": "12", "CI_PROJECT_ID": "34"}
PLAIN, SHARDED = (yaml.safe_load(block) for block in doc_blocks("docs/guides/ci.md", "yaml")
                  if "BENCH_CI_" in block)


def overlaid(under, over):
    """How both `include` and `extends` join two definitions."""
    if isinstance(under, dict) and isinstance(over, dict):
        return under | {key: overlaid(under.get(key), value) for key, value in over.items()}
    return over


def pipeline(world, *additions):
    whole = yaml.safe_load((world.tool / "cmake/ci/gitlab.yml").read_text())
    for addition in PLAIN, *additions:
        whole = overlaid(whole, addition)
    return whole


def run_job(world, folder, name="benchgate", additions=(), **predefined):
    """Also tells whether the job's rules would have started it, and its colour."""
    whole = pipeline(world, *additions)
    definition = overlaid(whole[whole[name]["extends"]], whole[name])
    predefined = {"CI_DEFAULT_BRANCH": world.main, "CI_JOB_NAME": name,
                  "CI_API_V4_URL": f"{world.server.url}/api/v4", "BENCH_CI_REF": "main",
                  "CI_PROJECT_URL": f"{world.server.url}/origin",
                  "CI_JOB_URL": f"{world.server.url}/jobs/99", "BENCH_CI_URL": world.tool.as_uri(),
                  **predefined}
    variables = {key: Template(value).substitute(predefined) for key, value
                 in (whole["variables"] | definition["variables"]).items()} | predefined
    job = Job([world.shell(folder, "\n".join(definition["script"]), variables)], folder)
    job.started = False
    for rule in definition["rules"]:
        values = [variables.get(word.strip("$ ")) for word in rule["if"].split("==")]
        job.started |= bool(values[0]) and values[0] == values[-1]
    allowed = definition["allow_failure"]
    job.colour = ("green" if job.status == 0 else
                  "orange" if allowed is True or job.status in allowed["exit_codes"] else "red")
    job.definition = definition
    return job


def merge_request(world, fork, **options):
    return run_job(world, world.check_out(world.sha("topic"), depth=20), **REQUEST,
                   CI_MERGE_REQUEST_DIFF_BASE_SHA=fork, CI_MERGE_REQUEST_TARGET_BRANCH_SHA="",
                   **options)


def each_pipeline_meets_its_own_base():
    world = World(AWKWARD_BRANCH)
    fork = world.diverge(mine=2)
    target, topic = world.sha(world.main), world.sha("topic")
    world.git("switch", "--detach")
    ahead = world.change("Ahead in the train", theirs=3)
    request = REQUEST | {"CI_MERGE_REQUEST_DIFF_BASE_SHA": fork}
    onto = "CI_MERGE_REQUEST_TARGET_BRANCH_SHA"
    for kind, commit, base, starts, variables in [
        ("detached", topic, fork, True, request | {onto: ""}),
        ("merged result", world.merged(), target, True, request | {onto: target}),
        ("train", world.merged(ahead), ahead, True, request | {onto: ahead}),
        ("fast-forward train", world.rebased(ahead), ahead, True, request | {onto: ahead}),
        ("external", topic, fork, True, {"CI_EXTERNAL_PULL_REQUEST_IID": "7",
                                         "CI_EXTERNAL_PULL_REQUEST_TARGET_BRANCH_SHA": target}),
        ("branch", topic, fork, False, {"CI_COMMIT_BRANCH": "topic"}),
        ("tag", topic, fork, False, {"CI_COMMIT_TAG": world.main}),
    ]:
        job = run_job(world, world.check_out(commit), **variables).compared(base, mine="changed")
        assert (job.colour, job.started) == ("red", starts), kind
    run_job(world, world.check_out(target), **REQUEST).passes().compared(target)
    assert not list(world.scratch.rglob("hacked"))


def a_train_that_squashes_keeps_the_accept_line():
    world = World()
    world.diverge(mine=2, message="Check more\n\nBenchgate-Accept: mine/count +1 checks more")
    run_job(world, world.check_out(world.squashed()), **REQUEST,
            CI_MERGE_REQUEST_TARGET_BRANCH_SHA=world.sha("main"),
            CI_MERGE_REQUEST_SOURCE_BRANCH_SHA=world.sha("topic")).passes().compared(
        world.sha("main"), mine="accepted")


def a_red_figure_reaches_the_merge_request():
    world = World()
    fork = world.diverge(mine=2)
    job = merge_request(world, fork).fails().says("BENCH_CI_TOKEN is not set")
    reports = job.definition["artifacts"]["reports"]
    assert "<failure" in (job.folder / reports["junit"]).read_text()
    [issue] = json.loads((job.folder / reports["codequality"]).read_text())
    assert issue["location"] == {"path": "CMakeLists.txt", "lines": {"begin": 5}}
    assert "mine/count" in issue["description"] and issue["severity"] == "major"
    assert issue["check_name"] and issue["fingerprint"]

    for _ in range(100):
        world.server.add(PERSON, "added 1 commit")
    merge_request(world, fork, BENCH_CI_TOKEN="own-token").fails()
    red = world.server.bodies()[100]
    world.server.comments[0]["body"] = red
    world.server.add(MACHINE_USER, "Coverage: 93%")
    world.git("switch", "topic")
    world.change("Mend", mine=1)
    merge_request(world, fork, BENCH_CI_TOKEN="own-token").passes()
    first, *_, ours, last = world.server.bodies()
    assert (first, last) == (red, "Coverage: 93%") and "Benchgate passed" in ours
    merge_request(world, fork, BENCH_CI_TOKEN="expired").passes().says("no comment was made")


def the_build_never_sees_the_token():
    world = World()
    world.write("CMakeLists.txt", world.read("CMakeLists.txt") + "execute_process(COMMAND env)\n")
    fork = world.change("Print the environment")
    world.diverge()
    job = merge_request(world, fork, BENCH_CI_TOKEN="own-token")
    job.passes().says("CI_JOB_URL=").never_says("own-token")


def an_inconclusive_run_is_orange():
    world = World()
    fork = world.diverge()
    world.git("switch", "topic")
    world.edit("CMakeLists.txt", "add_benchmark(mine",
               "add_benchmark(fresh COMMAND echo step COUNT step)\nadd_benchmark(mine")
    world.change("Add a benchmark that runs nothing of the base's")
    alone = {"BENCH_CI_CTEST_ARGS": "-R fresh"}
    assert merge_request(world, fork, **alone).says("inconclusive").colour == "orange"
    assert merge_request(world, fork, **alone, BENCHGATE_STRICT="1").colour == "red"


def each_test_gets_its_program():
    world = World()
    world.write("CMakeLists.txt", world.read("CMakeLists.txt") + """enable_language(C)
add_executable(aside EXCLUDE_FROM_ALL main.c)
add_benchmark(aside COMMAND aside COUNT step)
add_executable(own main.c)
add_test(NAME own COMMAND own)
set_tests_properties(own PROPERTIES LABELS bench)
""")
    world.write("main.c", '#include <stdio.h>\nint main(void) { puts("step"); }\n')
    recorded = world.change("Add programs")
    run_job(world, world.check_out(recorded), CI_COMMIT_BRANCH="main").passes()
    merge_request(world, world.diverge()).passes()


def the_history_outlives_every_cache():
    world = World()
    record = {"CI_COMMIT_BRANCH": "main"}
    job = run_job(world, world.check_out(world.sha(), "kept"), **record).passes()
    assert job.started and job.report("code-quality.json") == "[]"
    cached, of_compiler = job.definition["cache"]["paths"]
    assert of_compiler == "$BENCH_CI_BUILD/benchgate/ccache"
    assert (job.folder / cached / "bin/benchgate").exists()
    run_job(world, world.check_out(world.sha(), "kept"), **record).passes()
    assert (len(world.stored_runs()), world.builds()) == (2, 1)
    shutil.rmtree(job.folder)

    # As where the job's own token may not push.
    folder = world.check_out(world.sha())
    world.git("-C", folder, "config", "remote.origin.pushurl", f"{world.server.url}/origin.git")
    assert run_job(world, folder, **record).says("Allow Git push requests").colour == "red"
    run_job(world, folder, **record, BENCH_CI_TOKEN="own-token").passes()
    assert len(world.stored_runs()) == 3
    recorded = world.diverge()
    assert recorded in merge_request(world, recorded).passes().report("report.html")


def shards_give_one_report():
    world = World()
    fork = world.diverge(mine=2)
    folder = world.check_out(world.sha("topic"))
    count = SHARDED["shard"]["parallel"]
    for index in range(1, count + 1):
        job = merge_request(world, fork, name="shard", additions=[SHARDED],
                            CI_NODE_INDEX=str(index), CI_NODE_TOTAL=str(count),
                            BENCH_CI_TOKEN="own-token")
        assert job.colour != "red" and "bench-shards/" in job.definition["artifacts"]["paths"]
        shutil.copytree(job.folder / "bench-shards", folder / "bench-shards", dirs_exist_ok=True)
    job = run_job(world, folder, additions=[SHARDED], **REQUEST, BENCH_CI_TOKEN="own-token")
    assert job.compared(fork, mine="changed").colour == "red" and len(world.server.comments) == 1
    assert len(json.loads(job.report("code-quality.json"))) == 1


ALL = [each_pipeline_meets_its_own_base, a_train_that_squashes_keeps_the_accept_line,
       a_red_figure_reaches_the_merge_request,
       the_build_never_sees_the_token, an_inconclusive_run_is_orange, each_test_gets_its_program,
       the_history_outlives_every_cache, shards_give_one_report]
