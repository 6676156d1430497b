"""The CDash script of docs/guides/ci.md, up to its submission: the figures reach Test.xml."""

from xml.etree import ElementTree

from harness import PREFIX, Case, doc_blocks

case = Case()
[script] = doc_blocks("docs/guides/ci.md", "cmake")
case.write("dashboard.cmake", script)
case.edit("dashboard.cmake", "ctest_submit()\n", "")
case.write("time.txt", "took 100\n")
case.run("ctest", "-S", "dashboard.cmake", CMAKE_PREFIX_PATH=PREFIX, BENCHGATE_MODE="save").passes()
case.write("time.txt", "took 150\n")
case.run("ctest", "-S", "dashboard.cmake", CMAKE_PREFIX_PATH=PREFIX).fails().says(
    "A benchmark failed")

sent = case.source / "build/Testing" / case.read("build/Testing/TAG").split()[0]
measured = {each.get("name"): each.findtext("Value")
            for each in ElementTree.parse(sent / "Test.xml").iter("NamedMeasurement")}
times = [float(value) for name, value in measured.items() if "parse/time_ms" in name]
assert 150 in times, measured
assert "report.html" in (sent / "Upload.xml").read_text()
