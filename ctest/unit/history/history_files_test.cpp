#include <fmt/format.h>
#include <gmock/gmock.h>
#include <rapidcheck.h>

#include "expect_error.h"
#include "formats/csv.h"
#include "history/history_csv.h"
#include "history/upkeep.h"
#include "model/text.h"
#include "os/file.h"

namespace benchgate::history {
namespace {

using formats::csv_cell;

const std::string csv_header = "suite,commit,unix_time,row,value,unit\n";

std::string imported(const std::string& text) {
  std::string lines;
  for (const auto& [name, run] : parse_history_file(decode_text(text), "h", "main")) {
    for (const Figure& figure : run.figures) {
      lines += fmt::format("{} {} {} {} {:g} {} {}\n", run.unix_time, run.commit, figure.suite,
                           figure.name(), figure.value.value_or(-1), figure.metric.unit,
                           to_string(figure.metric.better));
    }
  }
  return lines;
}

TEST(HistoryCsv, RunsAreSortedUnitsConvertedAndRepeatsGiveTheirMedian) {
  EXPECT_EQ(imported(csv_header + "s,b,20,x,1.1,us\ns,a,10,x,990,ns/iter\ns,a,10,x,5000,ns/iter\n"
                                  "s,a,10,x,980,ns/iter\ns,a,10,x,2,ops/ms\ns,a,10,y,NaN,ms\n"),
            "10 a s x/time_ms 0.00099 ms lower\n10 a s x/rate 2000 ops/s higher\n20 b s x/time_ms "
            "0.0011 ms lower\n");
}

TEST(HistoryCsv, MessyFilesReadAsTheCleanOne) {
  const std::string clean = imported(csv_header + "s,a,1700000000,x y,1.5,ms\n");
  for (const char* const messy :
       {"\xEF\xBB\xBFsuite,commit,unix_time,row,value,unit\r\ns,a,1700000000,x y,1.5,ms\r\n",
        "Our benchmarks\n\nsep=;\nUNIT;Value;Row;Unix "
        "Time;Commit;Suite\n;;;;;\nms;1.5;x\u00A0y;1700000000;a;s",
        "suite\tcommit\tunix_time\trow\tvalue\tunit\tby\n\n# a note\ns\ta\t1700000000000\tx "
        "y\t1.5\tms\n",
        "suite;commit;unix_time;row;value;unit\ns;a;1700000000;x y;1,5;ms\n",
        "\"suite\", \"commit\", unix_time, row, \"value\", unit,\n s , a ,1700000000, \"x y\" "
        ",\"1.5\",ms,,\n"}) {
    EXPECT_EQ(imported(messy), clean) << messy;
  }
}

TEST(HistoryCsv, AFaultNamesItsLineAndCause) {
  EXPECT_ERROR(imported(csv_header + "s,a,1,\"two\nlines\",1,ms\ns,a,1,x,\"1,234\",ms\n"),
               "h:4: value: '1,234' has a comma");
  EXPECT_ERROR(imported(csv_header + "s,a,1,x,1,5,ms\n"), "h:2: 7 cells, but the header has 6");
  EXPECT_ERROR(imported(csv_header + "s,a,1,x,1"), "h:2: 5 cells");
  EXPECT_ERROR(imported(csv_header + "s,a,yesterday,x,1,ms\n"), "h:2: unix_time: 'yesterday'");
  EXPECT_ERROR(imported(csv_header + "\n<<<<<<< HEAD\n"), "h:3: a merge conflict");
  EXPECT_ERROR(imported(csv_header + "s,a,1,\"x,1,ms\n"), "h:2: a quote is never closed");
  EXPECT_ERROR(imported(csv_header + std::string(2000, ',')), "limit of 1000");
  EXPECT_ERROR(imported("suite,commit,row,value,unit\n"), "lacks the column 'unix_time'");
  EXPECT_ERROR(imported(csv_header), "holds no values");
  EXPECT_ERROR(imported(""), "not a history");
}

TEST(HistoryCsv, AFormulaIsNeverWrittenAsOne) {
  EXPECT_EQ(csv_cell("=1+1"), "'=1+1");
  EXPECT_EQ(csv_cell("\t@SUM(A1)"), "\"'\t@SUM(A1)\"");
  EXPECT_EQ(csv_cell("-O3,\"x\""), "\"'-O3,\"\"x\"\"\"");
}

TEST(HistoryCsv, AnyNameAndValueReadBack) {
  EXPECT_TRUE(rc::check([] {
    const auto text = rc::gen::nonEmpty(
        rc::gen::container<std::string>(rc::gen::elementOf(std::string("a=-'\", \t\n;#<"))));
    const Figure figure = {{.suite = *text,
                            .row = *text,
                            .metric = {*text, "KiB", Better::exact, *text},
                            .value = *rc::gen::arbitrary<double>()}};
    Timeline timeline("main");
    timeline.add({.origin = {*text}, .commit = *text, .figures = {figure}});
    const Results again = parse_history_csv(format_history_csv({timeline}), "h").at(0).run;
    RC_ASSERT(figure_key(again.figures.at(0)) == figure_key(figure));
    RC_ASSERT(again.figures[0].metric == figure.metric && again.figures[0].value == figure.value);
    RC_ASSERT(again.commit == timeline.runs()[0].commit &&
              again.origin.machine == timeline.runs()[0].origin.machine);
  }));
}

TEST(ActionData, EachToolKeepsItsDirection) {
  EXPECT_EQ(imported(R"(window.BENCHMARK_DATA = {"lastUpdate": 1, "entries": {
    "C++": [{"commit": {"id": "b", "message": "x"}, "date": 20999, "tool": "googlecpp",
             "benches": [{"name": "fib", "value": 250, "unit": "ns/iter", "extra": "threads: 1"}]}],
    "Own": [{"commit": {"id": "a"}, "date": 10000, "benches": [{"name": "hits", "value": "7", "unit": "%"}],
             "tool": "customBiggerIsBetter"}]}};)"),
            "10 a Own hits/value 7 % higher\n20 b C++ fib/time_ms 0.00025 ms lower\n");
}

TEST(ActionData, AFaultNamesItsLine) {
  EXPECT_ERROR(imported("window.BENCHMARK_DATA = {\"entries\": {\"s\": [\n{\"benches\": []}]}}"),
               "h:2: this run has no valid 'date'");
  EXPECT_ERROR(imported("window.BENCHMARK_DATA = {\"entries\": {"), "truncated");
  EXPECT_ERROR(imported(R"({"version": 1, "figures": []})"), "benchgate history add");
}

std::string action_run(std::string_view tool, const std::vector<std::string>& names) {
  std::vector<std::string> benches;
  benches.reserve(names.size());
  for (const std::string& name : names) {
    benches.push_back(fmt::format(
        R"({{"name": "{}", "value": {}, "unit": "ms/iter", "extra": "iterations: 2\ncpu: 1 ms"}})",
        name, benches.size() + 1));
  }
  return fmt::format(R"({{"entries": {{"s": [{{"date": 1000, "tool": "{}", "benches": [{}]}}]}}}})",
                     tool, join(benches, ","));
}

TEST(ActionData, GoogleBenchmarksAggregatesAreNoTimes) {
  EXPECT_EQ(
      imported(action_run("googlecpp", {"a", "a", "a_mean", "a_median", "a_stddev", "a_cv", "a_max",
                                        "b_mean", "b_median", "b_stddev", "c_cv"})),
      "1  s a/time_ms 1.5 ms lower\n1  s b/time_ms 9 ms lower\n1  s c_cv/time_ms 11 ms lower\n");
  EXPECT_EQ(imported(action_run("cargo", {"a", "a_cv"})),
            "1  s a/time_ms 1 ms lower\n1  s a_cv/time_ms 2 ms lower\n");
}

TEST(ActionData, ARunThatWasStoredWithItsAggregatesIsNotImportedAgain) {
  const os::TemporaryFolder folder;
  std::vector<std::string> notes;
  const auto add = [&](std::string_view tool, const std::vector<std::string>& names) {
    return import_runs(folder.path(), parse_history_file(action_run(tool, names), "h", "main"),
                       notes);
  };
  EXPECT_EQ(add("cargo", {"a", "a_mean", "a_stddev"}), 1);
  EXPECT_EQ(add("googlecpp", {"a", "a_mean", "a_stddev"}), 0);
  EXPECT_EQ(add("googlecpp", {"a", "b"}), 1);
}

}  // namespace
}  // namespace benchgate::history
