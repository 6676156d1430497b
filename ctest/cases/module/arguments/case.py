"""Arguments reach the program intact, whatever they hold."""

from harness import Case

case = Case().ready()
case.save().passes().says("bench.main.odd; name [x")
assert (case.build / "seen").read_text(encoding="utf-8").split("\0") == [
    "a;b", "[", "]", "", "q\"uo'te", "end\\", "two\nlines", "é $HOME ${x}", "COUNT", "UP", "a>b,c",
    "-DX=1", "", "x;y z", "the program\nc;[", ""]
assert case.figures()["slope/count"]["value"] == 1
assert '"odd; name [x"' in case.read("baselines/main.txt")
