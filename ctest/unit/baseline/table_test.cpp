#include "baseline/table.h"

#include <gmock/gmock.h>
#include <rapidcheck/gtest.h>

#include <cmath>
#include <map>

#include "expect_error.h"
#include "model/text.h"
#include "os/file.h"
#include "results/results_json.h"

namespace benchgate::baseline {
namespace {

using testing::ElementsAre;
using testing::Pair;

std::map<std::string, double> table_values(const Results& results) {
  std::map<std::string, double> values;
  for (const Figure& figure : results.figures) values[figure.name()] = figure.value.value_or(-1);
  return values;
}

Results table_of(std::string text) { return parse_table(decode_text(std::move(text)), "t.txt"); }

Figure table_figure(std::string benchmark, std::string row, const char* metric, double value) {
  return {{.benchmark = std::move(benchmark),
           .row = std::move(row),
           .metric = metric_from_name(metric),
           .value = value}};
}

TEST(BaselineTable, APlainTableTakesItsSettingsFromTheColumnsNames) {
  const Results table = table_of(
      "# column checks: what the compiler kept\n"
      "program plain_ms o3_ms checks peak_heap_words gc_mark_ms\nbig 10 - 3 4096 -\n");
  ASSERT_EQ(table.figures.size(), 3);
  EXPECT_EQ(table.figures[0].metric, (Metric{"plain_ms", "ms", Better::lower}));
  EXPECT_EQ(table.figures[0].limits, (Limits{0.10, 0.1}));
  EXPECT_EQ(table.figures[1].metric.better, Better::exact);
  EXPECT_EQ(table.figures[2].metric.better, Better::unknown);
  EXPECT_EQ(table.origin.machine, "");
}

TEST(BaselineTable, IsWrittenSortedAndAligned) {
  Results results{
      .origin = {"x86_64, 2 cores", "Release"},
      .figures = {table_figure("m", "m/b c", "time_ms", 0.046918),
                  table_figure("a", "a", "time_ms", 2.42), table_figure("a", "a", "checks", 1),
                  table_figure("p", "x:y", "time_ms", 12345.6),
                  table_figure("old", "old", "time_ms", 1)}};
  results.figures[3].limits.tolerance = 0.25;
  results.figures[4].verdict = Verdict::gone;
  EXPECT_EQ(format_table(results), R"(# benchgate baseline 1
# machine: x86_64, 2 cores
# config: Release
# column time_ms: lower unit=ms tolerance=10% min_delta=0
# column checks: exact
# rows m/*: benchmark=m
# row x:y: benchmark=p
# figure x:y/time_ms: tolerance=25%
program  time_ms  checks
a          2.420       1
"m/b c"  0.04692       -
x:y        12346       -
)");
}

TEST(BaselineTable, ATightLimitKeepsEveryDigit) {
  Results results{.figures = {table_figure("a", "a", "t_ms", 1.23449)}};
  results.figures[0].limits.tolerance = 0;
  EXPECT_EQ(table_of(format_table(results)).figures.at(0).value, 1.23449);
}

TEST(BaselineTable, MessyFilesReadAsTheCleanOne) {
  std::string utf16 = "\xFF\xFE";
  for (const char c : std::string_view("program t_ms checks\r\na 1.5 3\r\n")) utf16 += {c, '\0'};
  for (const std::string& text : std::vector<std::string>{
           utf16, "\xEF\xBB\xBFprogram t_ms checks\r\na 1.5 3",
           "program\tt_ms\tchecks\na\t1.5\t3\n",
           "\n  program t_ms checks \n\n\n a 1.5 3  # a remark\n\n", "PROGRAM T_MS CHECKS\na 1.5 3",
           "checks program t_ms\n3 a 1.5\n", "\"program\" \"t_ms\" \"checks\"\n\"a\" \"1.5\" \"3\"",
           "# column t_ms: lower\nprogram T_ms checks\na 15e-1 +3\n"}) {
    EXPECT_THAT(table_values(table_of(text)), ElementsAre(Pair("a/checks", 3), Pair("a/t_ms", 1.5)))
        << text;
  }
}

TEST(BaselineTable, ColourCodesAreNoPartOfAName) {
  EXPECT_THAT(table_values(table_of("program t_ms\n\x1B[1ma\x1B[0m 1\n")),
              ElementsAre(Pair("a/t_ms", 1)));
}

TEST(BaselineTable, ASpreadsheetsTabsPartCellsWhateverTheyHold) {
  EXPECT_THAT(table_values(table_of("program\tt_ms\tchecks\nsort 100\t\t3\nb\t\t\t1\t-\n")),
              ElementsAre(Pair("b/t_ms", 1), Pair("sort 100/checks", 3)));
}

TEST(BaselineTable, SettingsMayBeWrittenInAnyUsualWay) {
  for (const char* const settings : {"tolerance=5% min_delta=0.4", "tolerance=5 % min_delta=0.4 ms",
                                     "tolerance=0.05 min_delta=400us"}) {
    const Results table = table_of(
        fmt::format("# benchgate baseline 1\n# column t_ms: {}\nprogram t_ms\na 1\n", settings));
    EXPECT_DOUBLE_EQ(table.figures.at(0).limits.tolerance, 0.05);
    EXPECT_DOUBLE_EQ(table.figures.at(0).limits.min_delta, 0.4);
  }
}

TEST(BaselineTable, DamageIsNamedWithItsLine) {
  const std::string head = "# benchgate baseline 1\nprogram t_ms\n";
  EXPECT_ERROR(table_of(head + "a 1,5\n"), "t.txt:3: column t_ms: '1,5' has a comma");
  EXPECT_ERROR(table_of(head + "a nan\n"), "t.txt:3: column t_ms: 'nan' is not a number");
  EXPECT_ERROR(table_of(head + "a -1\n"), "t.txt:3: column t_ms: the time -1 is negative");
  EXPECT_ERROR(table_of(head + "a\n"), "t.txt:3: 1 cell where the header has 2");
  EXPECT_ERROR(table_of(head + "a b 1\n"), "quote a name with spaces");
  EXPECT_ERROR(table_of(head + "\"a b 1\n"), "t.txt:3: the quote is never closed");
  EXPECT_ERROR(table_of(head + "b 1\na 1\nb 2\n"), "t.txt:5: duplicate row b, also on line 3");
  EXPECT_ERROR(table_of(head + "<<<<<<< HEAD\na 1\n=======\na 2\n"), "t.txt:3: a merge-conflict");
  EXPECT_ERROR(table_of(head + "# column t_ms: tolerance=10\n"), "t.txt:3: '10' is ambiguous");
  EXPECT_ERROR(table_of(head + "# figure a/t_ms: exakt\na 1\n"), "t.txt:3: 'exakt' is none of");
  EXPECT_ERROR(table_of("a 1\nb 2\n"), "t.txt:1: expected a header");
  EXPECT_ERROR(table_of("program t_ms t_ms\n"), "the column t_ms stands twice");
  EXPECT_ERROR(table_of(""), "the table is empty");
  EXPECT_ERROR(table_of(head + std::string(5 << 20, 'a')), "t.txt:3: the line is over the limit");
}

TEST(BaselineTable, ANewerVersionIsRefused) {
  EXPECT_THROW(table_of("# benchgate baseline 2\nwhatever it holds\n"), NewerVersion);
}

TEST(BaselineTable, TwoFiguresOfOneNameAreNotWritten) {
  const Results results{
      .figures = {table_figure("one", "a", "t_ms", 1), table_figure("two", "a", "t_ms", 2)}};
  EXPECT_ERROR(format_table(results), "a/t_ms stands twice (from 'one' and from 'two')");
}

TEST(BaselineTable, OneBenchmarksRowsLoadAlone) {
  const os::TemporaryFolder folder;
  const std::string path = folder.path() + "/main.txt";
  const std::string text = format_table(
      {.figures = {table_figure("a", "a/x", "t_ms", 1), table_figure("a/b", "a/b", "t_ms", 2),
                   table_figure("ab", "ab", "t_ms", 3), table_figure("a", "ab", "checks", 4),
                   table_figure("a", "parsed", "t_ms", 5)}});
  os::write_file(path, text);
  EXPECT_THAT(table_values(load_table_rows(path, "a")),
              ElementsAre(Pair("a/x/t_ms", 1), Pair("ab/checks", 4), Pair("parsed/t_ms", 5)));
  EXPECT_THAT(table_values(load_table_rows(path, "a/b")), ElementsAre(Pair("a/b/t_ms", 2)));
  EXPECT_THAT(table_values(load_table_rows(path, "ab")), ElementsAre(Pair("ab/t_ms", 3)));

  os::write_file(path, text + "other oops -\n");
  EXPECT_ERROR(load_table_rows(path, "a"), "'oops' is not a number");

  os::write_file(path, "program t_ms\nowner:unknown 1\n");
  EXPECT_EQ(load_table_rows(path, "a").figures.size(), 1);
}

/// Short texts from few letters, so that names collide, nest and need quotes.
std::string any_table_name() {
  const auto letter = rc::gen::elementOf(std::string("aaB//: \"\\#=<-1\n\t\xC3\xA9\xFF*"));
  return *rc::gen::container<std::string>(*rc::gen::inRange(1, 5), letter);
}

Figure any_table_figure() {
  Figure figure{{.row = any_table_name()}};
  figure.benchmark = *rc::gen::element(figure.row, any_table_name(),
                                       figure.row.substr(0, figure.row.find('/', 1)));
  figure.metric = {
      *rc::gen::element<std::string>("t_ms", "checks", "program", metric_name(any_table_name())),
      *rc::gen::element<std::string>("", "ms", "k B"),
      *rc::gen::element(Better::lower, Better::higher, Better::exact, Better::unknown),
      *rc::gen::element<std::string>("", "perf")};
  figure.limits = {*rc::gen::element(0.0, 0.1, 0.025, 1.5), *rc::gen::element(0.0, 0.1, 1e-7),
                   *rc::gen::arbitrary<bool>()};
  figure.value = *rc::gen::inRange(0, 1'000'000) * std::pow(10.0, *rc::gen::inRange(-16, 16));
  return figure;
}

RC_GTEST_PROP(BaselineTable, AnyTableRoundTrips, ()) {
  std::map<std::string, Figure> figures;
  for (int count = *rc::gen::inRange(0, 30); count > 0; --count) {
    const Figure figure = any_table_figure();
    figures.emplace(figure.name(), figure);
  }
  Results results{.origin = {any_table_name(), any_table_name(), any_table_name()}};
  for (const auto& [name, figure] : figures) results.figures.push_back(figure);
  const std::string text = format_table(results);
  RC_LOG(text);

  const Results read = table_of(text);
  RC_ASSERT(read.origin.machine == results.origin.machine);
  RC_ASSERT(read.figures.size() == figures.size());
  for (const Figure& figure : read.figures) {
    const Figure& written = figures.at(figure.name());
    RC_ASSERT(figure.benchmark == written.benchmark);
    RC_ASSERT(figure.metric == written.metric);
    RC_ASSERT(figure.limits == written.limits);
    const double value = written.value.value_or(0);
    const double slack = written.metric.better == Better::exact ? 0 : 5.001e-4 * value;
    RC_ASSERT(std::abs(figure.value.value_or(-1) - value) <= slack);
  }
}

}  // namespace
}  // namespace benchgate::baseline
