"""Input just within a limit is read, and just past it the error names the limit."""

from harness import Case

case = Case()
ENTRIES = '"benchmarks": [{"name": "a", "real_time": 1}]'
REPORT = "{" + ENTRIES + "}\n"


def imported(text, *options):
    return case.benchgate("import", *options, "-", stdin=text.encode())


def lists(levels):
    return "[" * levels + "]" * levels


def objects(levels):
    return '{"a": ' * (levels - 1) + "{}" + "}" * (levels - 1)


for nested in (lists, objects):
    for before, after, outer in [('{"context": ', f", {ENTRIES}}}", 1),
                                 (f'{{{ENTRIES}, "more": ', "}", 1), ("", REPORT, 0),
                                 ('{"benchmarks": [{"name": "a", "real_time": 1, "x": ', "}]}", 3)]:
        imported("\n" + before + nested(64 - outer) + after).passes()
        imported("\n" + before + nested(65 - outer) + after).exits(2).says(":2:", "limit of 64")
    for options in ([], ["--format=custom-json"], ["--format=hyperfine"]):
        imported(nested(65), *options).exits(2).says("limit of 64")
    for levels, status in ((63, 0), (64, 2)):
        for name, text in [("run.json", f'{{"version": 1, "figures": [], "x": {nested(levels)}}}'),
                           ("data.js", f'window.BENCHMARK_DATA = {{"x": {nested(levels)}, '
                            '"entries": {"s": [{"date": 1000, "benches": '
                            '[{"name": "a", "value": 1}]}]}}')]:
            case.write(name, text)
            ran = case.benchgate("report", "--format=text", name).exits(status)
            assert ("limit of 64" in ran.output) == (status == 2), ran.output

imported('{"log" oops\n' * 64 + REPORT).passes()
imported('{"log" oops\n' * 65 + REPORT).exits(2).says(":65:", "limit of 64 false starts")


def catch2(levels):
    return ('<Catch2TestRun><TestCase name="a">' + "<Section>" * (levels - 1)
            + '<BenchmarkResults name="b"><mean value="1"/></BenchmarkResults>'
            + "</Section>" * (levels - 1) + "</TestCase></Catch2TestRun>")


imported(catch2(60)).passes()
imported(catch2(65)).exits(2).says("limit of 64")

keys = "".join(f"key{n}: value\n" for n in range(33))
imported(keys + "BenchmarkA 1 2 ns/op\n").passes()
imported("x" * ((4 << 20) + 1), "--format=go").exits(2).says("limit of 4 MiB")
case.benchgate("scan", "--count", "^(a+)+$", "-", stdin=b"a" * 60 + b"b").exits(2).says(
    "limit is 50000000 steps and 16 MiB")
