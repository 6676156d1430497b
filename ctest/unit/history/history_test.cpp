#include "history/history.h"

#include <gmock/gmock.h>

#include "expect_error.h"
#include "history/upkeep.h"
#include "model/names.h"
#include "results/results_json.h"

namespace benchgate::history {
namespace {

using ::testing::ElementsAre;
using ::testing::HasSubstr;

class History : public ::testing::Test {
 protected:
  static Figure timed(std::string row, std::optional<double> value, Verdict verdict = Verdict::ok) {
    return {
        {.suite = "vm", .row = std::move(row), .metric = metric_from_name("t_ms"), .value = value},
        {},
        {.verdict = verdict}};
  }

  std::string add(std::vector<Figure> figures, Results run = {{"box", "Release"}}) {
    run.figures = std::move(figures);
    if (run.unix_time == 0) run.unix_time = 1000;
    return HistoryWriter(query.folder, query.name).add(run, os::Flush::lazy);
  }

  std::vector<double> baseline_values(const std::vector<Figure>& wanted = {}) const {
    std::vector<double> values;
    for (const Figure& figure : history_baseline(query, wanted).results.figures)
      values.push_back(figure.value.value_or(-1));
    return values;
  }

  os::TemporaryFolder folder;
  HistoryQuery query = {
      .folder = folder.path(), .name = "main", .origin = {"box", "Release"}, .suite = "vm"};
};

TEST_F(History, EachStatisticTakesTheLastRunsEvenOfOneSecond) {
  for (const double value : {500, 10, 20, 60}) add({timed("a", value)});
  query.runs = 3;
  EXPECT_THAT(baseline_values(), ElementsAre(60));
  query.statistic = parse_history_statistic("Average");
  EXPECT_THAT(baseline_values(), ElementsAre(30));
  query.statistic = parse_history_statistic("median");
  EXPECT_THAT(baseline_values(), ElementsAre(20));
  EXPECT_ERROR(parse_history_statistic("best"), "latest, average or median");
}

TEST_F(History, AnExactCountIsNeverAveraged) {
  for (const double count : {3, 4})
    add({{{.suite = "vm", .row = "a", .metric = metric_from_name("checks"), .value = count}}});
  query.statistic = HistoryStatistic::average;
  EXPECT_THAT(baseline_values(), ElementsAre(4));
}

TEST_F(History, OtherKindsOfMachineAreLeftOutButUnknownOnesCount) {
  add({timed("a", 1)}, {});
  add({timed("a", 2)}, {{"other", "Release"}});
  add({timed("a", 3)}, {{"box", "Debug"}});
  EXPECT_THAT(baseline_values(), ElementsAre(1));
}

TEST_F(History, ANameWithNoRunsSaysWhy) {
  add({timed("a", 2)}, {{"other", "Release"}});
  EXPECT_THAT(history_baseline(query).missing.value_or(""),
              HasSubstr("on this kind of machine (box; Release)"));
  query.name = "mian";
  EXPECT_THAT(history_baseline(query).missing.value_or(""), HasSubstr("'mian' (it has: main)"));
}

TEST_F(History, AnErrorOrAFailedGuardNeverGivesABaseline) {
  add({timed("a", 1)});
  add({timed("a", 2)}, {.origin = query.origin, .guards = {{.suite = "vm", .passed = false}}});
  add({timed("a", 3, Verdict::error)});
  add({timed("a", std::nullopt, Verdict::error)});
  EXPECT_THAT(baseline_values(), ElementsAre(1));
}

TEST_F(History, AWantedFigureIsFoundBehindRunsOfOtherTests) {
  add({timed("a \"é\"", 1), timed("b", 2), timed("removed", 9)});
  add({timed("b", 3)});
  EXPECT_THAT(baseline_values({timed("a \"é\"", 0), timed("new", 0)}), ElementsAre(1, 3));
}

TEST_F(History, ShardsAndOtherSuitesHideNothing) {
  add({timed("a", 1)}, {.shard = Shard{1, 2}});
  add({timed("b", 2)}, {.shard = Shard{2, 2}});
  add({{{.suite = "other", .row = "c", .value = 3}}});
  EXPECT_THAT(baseline_values(), ElementsAre(1, 2));
}

TEST_F(History, OnlyTheLastRunsAreReadAndADamagedOneIsNamed) {
  os::write_file(add({}), "damaged too, but never read");
  add({timed("a", 1)});
  const std::string damaged = add({});
  os::write_file(damaged, R"({"version": 1, "figures": [)");
  EXPECT_THAT(baseline_values(), ElementsAre(1));
  EXPECT_THAT(history_baseline(query).results.notes, ElementsAre(HasSubstr(damaged)));
}

TEST_F(History, ARunDatedInTheFutureIsNamedAndIsNoBaseline) {
  const std::string early = add({timed("a", 9)}, {.unix_time = latest_unix_time});
  EXPECT_THAT(history_baseline(query).missing.value_or(""), HasSubstr("dated in the future"));
  add({timed("a", 1)});
  EXPECT_THAT(baseline_values(), ElementsAre(1));
  EXPECT_THAT(history_baseline(query).results.notes, ElementsAre(HasSubstr(early)));
}

TEST_F(History, ANameWithoutRunsIsToldWhatExists) {
  EXPECT_THAT(history_baseline(query).missing.value_or(""), HasSubstr("(it has: none)"));
  for (const char* machine : {"arm", "arm", "big"}) add({}, {{machine, "Debug"}});
  EXPECT_THAT(history_baseline(query).missing.value_or(""),
              HasSubstr("(box; Release), only on (big; Debug) and (arm; Debug);"));
  query.name = "mian";
  EXPECT_THAT(history_baseline(query).missing.value_or(""), HasSubstr("'mian' (it has: main)"));
}

TEST_F(History, ABaselineCarriesTheLatestRunsYardstick) {
  for (const double ms : {1, 2}) add({timed("a", 1)}, {{"box", "Release", "", {{"compute", ms}}}});
  query.statistic = HistoryStatistic::median;
  EXPECT_EQ(history_baseline(query).results.origin.yardstick, (Yardstick{{"compute", 2}}));
}

TEST(HistoryCsvTitle, MayHaveFiftyLinesAndTheLimitIsNamed) {
  const std::string csv = std::string(50, '\n') + "commit,unix_time,row,value,unit\nc,1,a,1,ms\n";
  EXPECT_EQ(parse_history_file(csv, "f", "main").size(), 1U);
  EXPECT_ERROR(parse_history_file("title\n" + csv, "f", "main"), "limit of 50 title lines");
}

TEST(HistoryCsvTitle, IsNeverARow) {
  const std::string csv = "b,1,a,2,ms\ncommit,unix_time,row,value,unit\nc,2,a,1,ms\n";
  EXPECT_ERROR(parse_history_file(csv, "f", "main"), "f:1: expected a header before the first row");
}

TEST_F(History, ANewerFormatIsRefusedWhateverItsShape) {
  os::write_file(add({}), R"({"figures": {"a": 1}, "version": 2})");
  std::vector<std::string> notes;
  EXPECT_THROW(history_baseline(query), NewerVersion);
  EXPECT_THROW(files_to_prune(query.folder, "main", {}, notes), NewerVersion);
}

TEST_F(History, PruningKeepsTheLastRunsOfEachMachineAndTheRecentOnes) {
  const std::string oldest = add({}, {.origin = {"box"}, .unix_time = 10});
  add({}, {.origin = {"rare"}, .unix_time = 20});
  const std::string older = add({}, {.origin = {"box"}, .unix_time = 30});
  add({}, {.origin = {"box"}, .unix_time = 40});
  std::vector<std::string> notes;
  EXPECT_THAT(files_to_prune(query.folder, "main", {1}, notes), ElementsAre(oldest, older));
  EXPECT_THAT(files_to_prune(query.folder, "main", {1, 30}, notes), ElementsAre(oldest));
}

TEST_F(History, AwkwardNamesStayApartAndInsideTheFolder) {
  const std::string stem(300, 'x');
  for (const std::string& name : std::vector<std::string>{"../x", "..", "a/b", "a%2Fb", "threads:2",
                                                          "é", stem + '1', stem + '2'}) {
    query.name = name;
    EXPECT_EQ(os::parent_folder(os::parent_folder(os::real_path(add({})))), folder.path());
  }
  const auto names = history_names(query.folder);
  EXPECT_THAT(names, ::testing::IsSupersetOf({"../x", "..", "a/b", "a%2Fb", "threads:2", "é"}));
  EXPECT_EQ(names.size(), 8U);
  EXPECT_EQ(portable_name("threads:2"), "threads%3A2");
}

TEST(ResultsFile, EveryMemberReadsBack) {
  const Figure figure = {
      Measurement{"s",
                  "b",
                  "r\n\"é",
                  {"m", "u", Better::higher, "sum"},
                  1.5,
                  {1, 2},
                  0.25,
                  2,
                  false,
                  FullName("x/{}-8"),
                  {"f", 9}},
      Standard{{0.05, 3, true}, 4, {5, 6}, {{"release", 8}}},
      Finding{Verdict::accepted,
              PairedChange{"lockstep", 7, 28, 0.1, std::nullopt, 0.2, 0.3},
              "note",
              {{Why::accepted, {"+5%", "why"}}},
              std::make_shared<Attribution>(
                  Attribution{{{"parse", {"p.c", 3}, 0.5}}, {{{"main", "parse"}, 1, 1.5}}})}};
  const std::string text =
      results::format_results({{"box", "Release", "GNU"},
                               "abc",
                               1700000000,
                               "HEAD",
                               Shard{2, 3},
                               true,
                               Mode::run,
                               {{"BENCHGATE_TOLERANCE", "5%"}},
                               {figure},
                               {{"s", "g", true, true, "m", {"f", 1}}},
                               {{"s", "p", "m"}},
                               {{"s", "benchmark b", "TOLERANCE", "5%", "10%"}},
                               {"n"}});
  EXPECT_EQ(results::format_results(results::parse_results(text, "f")), text);
}

TEST(ResultsFile, AFaultNamesItsLine) {
  EXPECT_ERROR(results::parse_results("{\"version\": 1,\n\"figures\": [{\"row\": \"a\"}]}", "f"),
               "f:2: this object needs 'metric'");
  EXPECT_ERROR(results::parse_results("{\"version\": 1, \"figures\": []}\n{}", "f"),
               "f:2: text follows");
  EXPECT_ERROR(results::parse_results("{}", "f"), "needs 'version' and 'figures'");
}

}  // namespace
}  // namespace benchgate::history
