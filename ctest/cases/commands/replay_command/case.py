"""`benchgate replay` against a small C++ module."""

from harness import BENCHGATE, PREFIX, Case, skip

case = Case()
if "can't replay" in case.benchgate("replay", "literal.yaml").output:
    skip("this build has no replay")
(case.source / "lib").mkdir()
for library, operator in (("right", "*"), ("wrong", "+")):
    case.run("c++", "-shared", "-fPIC", f"-I{PREFIX}/include", f"-DOPERATOR={operator}",
             "kernels.cpp", "-o", f"lib/{library}.so").passes()
RIGHT, WRONG = "--module=kernels=lib/right.so", "--module=kernels=lib/wrong.so"
LOAD = "--- {type: module_load, module: {name: kernels, type: library, path: lib/right.so}}\n"


def replay(*arguments):
    return case.benchgate("replay", "--json", "--trials", "3", "--min-time", "0ms", *arguments)


def call(function, argument="", result=""):
    args, results = (f"[{{type: value, {value}}}]" if value else "[]"
                     for value in (argument, result))
    return f"--- {{type: call, function: kernels.{function}, args: {args}, results: {results}}}\n"


def trace(name, *events):
    case.write(name, LOAD + "".join(events))
    return name


def values(ran):
    return {name: figure["value"] for name, figure in case.figures(ran.json()).items()}


# A library's path is relative to its trace, and each file gives one row.
figures = case.figures(replay("literal.yaml").passes().json())
assert list(figures) == ["literal/time_ms", "literal/cpu_ms"]
assert len(figures["literal/time_ms"]["samples"]) == 3 and figures["literal/time_ms"]["value"] > 0
case.write("deep/literal.yml", case.read("literal.yaml").replace("lib/", "../lib/"))
replay("deep/literal.yml").passes()
replay("literal.yaml", "deep/literal.yml").exits(2).says("would both give the row 'literal'")
(case.source / "windows.yaml").write_bytes(
    case.read("literal.yaml").replace("\n", "\r\n").encode("utf-16"))
replay("windows.yaml").passes()

# A fast wrong answer fails.
replay(WRONG, "literal.yaml").exits(2).says(
    "literal.yaml:18: result 0 of the call of kernels.product is wrong: element 0 is 6, not 5")
replay("--module=kernel=lib/wrong.so", "literal.yaml").exits(2).says("module named 'kernel'")

# One call feeds the next, and the outputs are checked against the file beside the trace.
chained = ("--input", "3xf32=1,2,4", "chained.yaml")
replay(*chained).exits(2).says("chained.yaml:1: the module 'kernels' is bytecode")
replay(RIGHT, "chained.yaml").exits(2).says("chained.yaml:7: input 0 is empty")
replay(RIGHT, *chained).passes().says("no result to check", "output 1: f64=10.5")
case.write("chained.expected", "# times three, then half the total\n3xf32=3 6 12\n\nf64=10.5\n")
replay(RIGHT, *chained).passes().never_says("no result to check")
replay(WRONG, *chained).exits(2).says("chained.expected:2: output 0 is wrong")
case.write("chained.expected", "3xf32=3 6 12\n")
replay(RIGHT, *chained).exits(2).says("has 1 values, but the trace gave 2 outputs")

# Calls run in order: once to be checked, then in passes. What they print stays out of the JSON.
spoken = replay("--call-iterations", "3", trace("say.yaml", call("say", "i8: 97"),
                                                call("say", "i8: 98"))).passes()
assert "say/time_ms" in values(spoken)
assert spoken.output[len(spoken.stdout):].replace("aaabbb", "") == "ab"
spoken.says("abaaabbbaaabbbaaabbb")

# A fresh context has fresh modules.
first = call("calls_so_far", result="i32: 1")
replay(trace("fresh.yaml", first, "--- {type: context_load}\n", LOAD, first)).passes()
replay(trace("stale.yaml", first, first)).exits(2).says("it is 2, not 1")
replay(trace("gone.yaml", "--- {type: context_load}\n", first)).exits(2).says("no module")

# A pass is divided by the iterations, a sleep takes no CPU time, and each peak is its trace's own.
trace("big.yaml", call("hoard", "i32: 64"))
trace("nap.yaml", call("halve", "f64: 1"), call("nap", "i32: 5"))
measured = values(replay("--per-call", "--call-iterations", "10", "big.yaml", "nap.yaml").passes())
assert 5 <= measured["nap/time_ms"] < 50 and measured["nap/cpu_ms"] < 4, measured
assert measured["nap/call2_nap_share"] > 90 > measured["nap/call1_halve_share"], measured
assert measured["big/peak_kib"] > 65536 > measured["nap/peak_kib"], measured

# A module's end names the call, and the other traces still run.
for function, cause in (("crash_later", "was killed by signal 11"),
                        ("quit", "exited with status 0"),
                        ("object", "threw an exception: no device")):
    ran = replay(trace("bad.yaml", call(function), call("halve", "f64: 1")), "literal.yaml")
    ran.exits(2).says(f"bad.yaml:2: the call of kernels.{function} {cause}")
    assert values(ran)["bad/time_ms"] is None and values(ran)["literal/time_ms"] > 0
replay("--timeout", "2s", trace("hang.yaml", call("nap", "i32: 600000"))).exits(2).says(
    "hang.yaml:2: the call of kernels.nap timed out after 2 s")

replay(trace("typo.yaml", call("prodcut"))).exits(2).says("typo.yaml:2:", "no symbol 'prodcut'")
replay("--module=kernels=none.so", "literal.yaml").exits(2).says("literal.yaml:6: cannot load")
replay("missing.yaml").exits(2).says("cannot read missing.yaml")
replay("--input", "3xf32=1 2", "literal.yaml").exits(2).says("--input: 3xf32 holds 3 numbers")
case.benchgate("replay", "--min-time", "10", "literal.yaml").exits(2).says("ambiguous")

# Past a limit, or past the memory that there is, the refusal is clear.
for shape, cause in (("100000x100000", "limit of 1 GiB"), ("10000x10000", "out of memory")):
    case.write("huge.yaml", case.read("literal.yaml").replace("2x2xf32=[1 2][3 4]", shape + "xf32"))
    case.run("sh", "-c", 'ulimit -v 200000 && exec "$0" replay huge.yaml', BENCHGATE).exits(2).says(
        "huge.yaml:", cause)
