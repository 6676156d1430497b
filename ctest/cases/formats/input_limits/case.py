"""Past a limit the refusal is quick and clear, and needs little memory."""

from harness import BENCHGATE, Case

case = Case()
case.write("baseline.txt", "program t_ms\na 1\n")


def limited(*arguments, mebibytes=1024):
    return case.run("sh", "-c", f'ulimit -v {mebibytes * 1024} && exec timeout 60 "$@"', "sh",
                    BENCHGATE, *arguments).exits(2)


def check(rows, **limit):
    return limited("check", "--rows", rows, "--baseline", "baseline.txt", **limit)


with open(case.source / "huge", "wb") as file:
    file.truncate(10 << 30)
check("huge", mebibytes=128).says("huge is over the limit of 256 MiB")
limited("import", "huge", mebibytes=128).says("huge is over the limit of 256 MiB")
check("/dev/zero").says("over the limit of 256 MiB")
check("/dev/zero", mebibytes=128).says("out of memory")

for name, text, message in [
    ("long", "program t_ms\n" + "a" * (5 << 20), "long:2: the line is over the limit of 4 MiB"),
    ("wide", " ".join(f"c{n}" for n in range(20000)), "over the limit of 10000 columns"),
    ("deep.json", '{"version": 1, "figures": ' + "[" * 10**6, "limit of 64"),
    ("deep-custom.json", '[{"name": "a", "value": 1, "extra": ' + "[" * 10**6, "limit of 64"),
    ("deep.xml", '<Catch2TestRun><TestCase name="a">' + "<Section>" * 10**5
     + "</Section>" * 10**5 + "</TestCase></Catch2TestRun>", "limit of 64"),
]:
    case.write(name, text)
    check(name, mebibytes=256).says(name, message)

case.write("many", "program " + " ".join(f"c{n}" for n in range(5000)) + "\n"
           + "".join(f"r{n}" + " 1" * 5000 + "\n" for n in range(1001)))
check("many", mebibytes=256).says("many:1: the table is over the limit of 5000000 cells")
