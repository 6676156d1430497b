"""The README's and the tutorial's examples run, and the manual's links lead somewhere."""

import re

from harness import CHECKOUT, Case, doc_blocks
from reader import follow

readme = Case()
START = "cmake_minimum_required(VERSION 3.22)\nproject(mine CXX)\n"
readme.write("CMakeLists.txt", START + "add_executable(words words.cpp)\n")
readme.write("words.cpp", (CHECKOUT / "bench/sort/sort.cpp").read_text("utf-8"))
readme.commit("Start")
with_no_edit, against_a_commit, against_a_baseline = doc_blocks("README.md", "sh")
follow(readme, with_no_edit).says("words/time_ms", "passed: 1 ok")
readme.write("CMakeLists.txt", START + doc_blocks("README.md", "cmake")[0])
follow(readme, against_a_commit)
assert readme.figures()["words/time_ms"]["paired"]["pairs"] >= 7
follow(readme, against_a_baseline)
assert readme.figures()["words/time_ms"]["baseline"] > 0

tutorial = Case()
library, program, benchmark = doc_blocks("docs/guides/tutorial.md", "cpp")
project, declaration = doc_blocks("docs/guides/tutorial.md", "cmake")
past, against, compare, bisect, accept, save = doc_blocks("docs/guides/tutorial.md", "sh")
tutorial.write("primes.cpp", library)
tutorial.write("main.cpp", program)
tutorial.write("CMakeLists.txt", project)
follow(tutorial, past)
follow(tutorial, against).says("check/time_ms", "primes.cpp:", " in is_prime")
tutorial.write("count.cpp", benchmark)
tutorial.write("CMakeLists.txt", project + declaration)
follow(tutorial, compare).says("the candidate's benchmark was used", "primes.cpp:", " in is_prime")
follow(tutorial, bisect).says("is the first bad commit Simplify the loop against its parent")
follow(tutorial, accept)
assert tutorial.verdicts() == {"count/time_ms": "accepted"}
follow(tutorial, save)
assert "count" in tutorial.read("baselines/main.txt")

for page in [CHECKOUT / "README.md", *CHECKOUT.glob("docs/**/*.md")]:
    for target, anchor in re.findall(r"\]\(([\w./-]*)(?:#([\w-]+))?\)", page.read_text("utf-8")):
        linked = page.parent / target if target else page
        assert linked.exists(), f"{page.name} links to the missing {target}"
        headings = re.findall(r"^#+ (.*)", linked.read_text("utf-8"), re.M) if anchor else []
        anchors = [re.sub(r"[^\w -]", "", title).lower().replace(" ", "-") for title in headings]
        assert not anchor or anchor in anchors, f"{page.name} links to the missing #{anchor}"
