"""What Benchgate 0.1.0 (commit f8aef0e) offered, beside keywords.txt. Nothing may leave a list."""

FUNCTIONS = [prefix + name for prefix in ("", "benchgate_")
             for name in ("add_benchmark", "add_benchmark_suite", "add_benchmark_guard")]
TARGETS = ["bench", "bench-save", "bench-check", "benchgate-programs", "Benchgate::replay"]

# Those of this folder's CMakeLists.txt.
TESTS = """bench.vm.setup bench.vm.teardown bench.vm.kernels bench.vm.micro bench.vm.total
    bench.vm.lines bench.vm.guard.regions bench.vm.guard.absent bench.vm.guard.budget
    bench.timed.start/sh bench.main.file bench.reference bench.report""".split()
REPORTS = "results.json junit.xml report.md report.html main.txt timed.txt vm.txt".split()

# Each BENCHGATE_ variable, with a value that it takes and one that it refuses, if there is any.
VARIABLES = {
    "MODE": ("run", "fast"), "TOLERANCE": ("5%", "10"), "MIN_DELTA": ("1ms", "10"),
    "TRIALS": ("2", "0"), "MIN_TIME": ("10ms", "10"), "MAX_TIME": ("1s", "10"),
    "MAX_STDDEV": ("90%", "10"), "MAX_ROUNDS": ("2", "0"), "RETRIES": ("0", "x"),
    "TIMEOUT": ("5min", "10"), "ENV": ("A=b 'C=d e'", "bare"), "PROFILE": ("ci", "a/b"),
    "AGAINST": ("../project-build", None), "REFERENCE_ARGS": ("-DA=b", "'open"),
    "STRICT": ("0", "maybe"), "COUNTER": ("cachegrind", None), "SHARD": ("1/1", "3/2"),
    "HISTORY": ("frozen/history", None), "HISTORY_SAVE": ("mine", None),
    "HISTORY_COMPARE": ("main", None), "HISTORY_STATISTIC": ("median", "mode"),
    "HISTORY_MAX": ("3", "0")}

TIMING = ("--measure wall --warmup 0 --min-time 1ms --reps 2 --max-reps 9 --input x "
          "--input-file data/file.txt --verify took --timeout 1min --json")

# Every subcommand and flag: a command line, its exit status, and words from its output.
COMMANDS = [
    ("--version", 0, "benchgate"),
    ("--help", 0, "Exit status"),
    ("-h", 0, "Exit status"),
    ("--no-such-flag", 2, "--help"),
    ("run no-such-spec", 2, "cannot read"),
    (f"measure {TIMING} --trials 2 --statistic min --max-stddev 900% --max-rounds 2 -- cat",
     0, "time_ms"),
    ("measure -- false", 2, "status 1"),
    (f"compare {TIMING} --tolerance 900% --min-delta 10s --max-time 1s --pairing alternate cat cat",
     0, "paired"),
    ("doctor --help", 0, "doctor"),
    ("selftest", 0, "0 failed"),
    ("check --rows frozen/saved.json --baseline frozen/baselines/vm.txt --suite vm --tolerance 5% "
     "--min-delta 1ns --out out/rows.txt --junit out/junit.xml --json", 0, "jit:collatz"),
    ("check --rows frozen/by_history.json --baseline frozen/baselines/main.txt", 1, "REGRESSED"),
    ("check --rows frozen/saved.json --baseline vm.txt", 2, "no baseline"),
    ("save --from frozen/saved.json --baseline out/b.txt --suite vm --replace jit:*", 0, "saved 6"),
    ("import --format custom-json --metrics time_ms --suite s data/micro.json", 0, "0.00612"),
    ("scan --count (?<row>[a-z]+).(?<ms>.*) --where row=.* --mark row=sieve --run-length 1+ "
     "--group-by row --expect gather --show a=b --expect-runs --color=never --quiet --json "
     "data/kernels.txt", 0, "1 run"),
    ("scan --count gather --color -q --run -- cat data/kernels.txt", 1, "1 matching line"),
    ("scan --preset poplar-stalls data/kernels.txt", 2, "data/kernels.txt"),
    ("replay --module m=m.so --input 1xi32=1 --call-iterations 2 --per-call --trials 1 "
     "--min-time 1ms --timeout 1s --json none.yaml", 2, "cannot read none.yaml"),
    ("history add out/history --name n frozen/saved.json", 0, "stored"),
    ("history import out/history --name n --suite s --row-prefix p/ frozen/history.csv",
     0, "imported 9"),
    ("history list frozen/history --name main --json", 0, "unix_time"),
    ("history prune frozen/history --name main --keep 3 --keep-days 1 --dry-run", 0, "remove 5"),
    ("history export frozen/history --name main --out out/main.csv", 0, ""),
    ("history changes frozen/history --name main --json --min-change 2%", 0, "creeps"),
    ("merge frozen/shard1.json frozen/shard2.json --out out --history frozen/history --json",
     0, "jit:collatz"),
    ("merge frozen/against.json --out out", 1, "1 regressed"),
    ("merge frozen/shard1.json --out out", 2, "missing shard 2/2"),
    ("report frozen/stored.json --out out --history frozen/history --name main", 0, "report.html"),
    *((f"report frozen/saved.json --format {name}", 0, "jit:collatz")
      for name in "text markdown md html json junit custom-json bmf bencher csv".split())]
