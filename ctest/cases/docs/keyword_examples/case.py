"""Each example of the manual configures, and each keyword has an example and a line there."""

import re

from harness import CHECKOUT, Case, doc_blocks

START = """cmake_minimum_required(VERSION 3.22)
project(example CXX)
find_package(Benchgate REQUIRED)
enable_testing()
add_library(mylib main.cpp)
add_executable(mytool main.cpp)
"""

# The tutorial and the recipes build on their own earlier steps, and have cases that run them.
pages = {page.relative_to(CHECKOUT).as_posix() for page in CHECKOUT.glob("docs/**/*.md")}
examples = [block for page in sorted(pages - {"docs/guides/tutorial.md", "docs/guides/recipes.md"})
            for block in doc_blocks(page, "cmake") if "add_benchmark" in block]

case = Case()
for example in examples:
    for name in ["main.cpp", *re.findall(r"\b\w+\.cpp\b", example)]:
        case.write(name, "")
    case.write("CMakeLists.txt", START + example)
    case.configure().passes().never_says("Warning")
    listed = case.ctest("-N").passes()
    for name in re.findall(r"^add_benchmark(?:_guard)?\((\w+)", example, re.M):
        listed.says(f".{name}")

table = (CHECKOUT / "cmake/module/Keywords.cmake").read_text("utf-8")
keywords = set(re.findall(r"^_benchgate_keyword\((\w+)", table, re.M))
assert len(keywords) > 60
without_example = keywords - set(re.findall(r"\w+", " ".join(examples)))
assert not without_example, f"the manual has no example of {without_example}"

reference = re.sub(r"^```.*?^```", "", (CHECKOUT / "docs/lookup/cmake.md").read_text("utf-8"),
                   flags=re.S | re.M)
unexplained = keywords - set(re.findall(r"\w+", " ".join(re.findall(r"`(.+?)`", reference))))
assert not unexplained, f"docs/lookup/cmake.md lacks {unexplained}"

source = "".join(path.read_text("utf-8") for path in CHECKOUT.glob("src/*/*.cpp"))
only_for_cmake = {"SUITE", "LINK_LIBRARIES", "LABELS", "MATRIX", "DISCOVER"}
unread = keywords - only_for_cmake - set(re.findall(r'"([A-Z_]+)"', source))
assert not unread, f"the runner never reads {unread}"

private = {"BENCHGATE_RUN", "BENCHGATE_RESULTS_COPY", "BENCHGATE_EXECUTABLE"}
variables = (CHECKOUT / "docs/lookup/ctest.md").read_text("utf-8")
for variable in set(re.findall(r'"(BENCHGATE_[A-Z_]+)"', source)) - private:
    assert f"`{variable}`" in variables, f"docs/lookup/ctest.md lacks {variable}"
