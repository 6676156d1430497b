#include "report/junit.h"

#include <gmock/gmock.h>

#include <pugixml.hpp>

#include "report/log_commands.h"

namespace benchgate::report {
namespace {

Figure junit_figure(std::string row, Verdict verdict) {
  return {{.suite = "vm",
           .row = std::move(row),
           .metric = metric_from_name("t_ms"),
           .value = 12,
           .location = {"CMakeLists.txt", 7}},
          {.baseline = 10},
          {.verdict = verdict}};
}

std::string junit_query(const Results& results, const char* xpath) {
  pugi::xml_document document;
  EXPECT_TRUE(document.load_string(junit_xml(results).c_str()));
  return pugi::xpath_query(xpath).evaluate_string(document);
}

TEST(Junit, HasOneCaseForEachFigureGuardAndProblem) {
  const Results results{
      .figures = {junit_figure("a", Verdict::ok), junit_figure("b", Verdict::regressed),
                  junit_figure("c", Verdict::unjudged), junit_figure("d", Verdict::error)},
      .guards = {{"vm", "regions", false, false, "none compiled"}, {"vm", "opt", true, true}},
      .problems = {{"", "reference", "did not build"}}};
  EXPECT_EQ(junit_query(results, "concat(/*/@tests, /*/@failures, /*/@errors)"), "722");
  EXPECT_EQ(junit_query(results, "//testsuite[@name='bench.vm']/@skipped"), "2");
  EXPECT_EQ(junit_query(results, "//testcase[skipped]/@name"), "c/t_ms");
  EXPECT_EQ(junit_query(results, "//testcase[@name='b/t_ms']/failure"),
            "REGRESSED b/t_ms: baseline 10.00 ms, now 12.00 ms, +20.0% (limit 10%)");
  EXPECT_EQ(junit_query(results, "//testcase[@name='b/t_ms']/@line"), "7");
  EXPECT_EQ(junit_query(results, "//testcase[@classname='bench.vm.guard']/failure"),
            "REFUSING guard regions: none compiled");
  EXPECT_EQ(junit_query(results, "//testcase[@name='reference']/error"), "did not build");
}

TEST(Junit, HoldsNothingThatXmlForbids) {
  using namespace std::string_literals;
  Results results{.figures = {junit_figure("<a&\"b\">", Verdict::ok)}};
  results.figures[0].value.reset();
  results.figures[0].set_error("\x1B[31mred\0 \xFF \xEF\xBF\xBE ]]> end"s);
  EXPECT_EQ(junit_query(results, "//error"),
            "ERROR <a&\"b\">/t_ms: red\uFFFD \uFFFD \uFFFD ]]> end");
}

TEST(Junit, KeepsCasesOfOneNameApart) {
  const Results results{.problems = {{"vm", "save", "one"}, {"vm", "save", "two"}}};
  EXPECT_EQ(junit_query(results, "//testcase[2]/@name"), "save (2)");
}

TEST(CTestTags, NameEachFigureThatHasAValue) {
  Results results{
      .figures = {junit_figure("a<\"b", Verdict::ok), junit_figure("c", Verdict::gone)}};
  results.figures[1].value.reset();
  EXPECT_EQ(ctest_measurements(results),
            "<CTestMeasurement type=\"numeric/double\" name=\"a&#60;&#34;b/t_ms\">12.00"
            "</CTestMeasurement>\n");
}

}  // namespace
}  // namespace benchgate::report
