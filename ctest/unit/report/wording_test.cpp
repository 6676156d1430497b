#include "report/wording.h"

#include <gmock/gmock.h>

#include "report/suite_means.h"

namespace benchgate::report {
namespace {

std::string shown_in(std::string unit, double value, Better better = Better::lower) {
  return with_unit({{.metric = {"m", std::move(unit), better}, .value = value}}, value);
}

TEST(Wording, LargeRatesAndSizesGetALargerUnit) {
  EXPECT_EQ(shown_in("B/s", 13755574073), "13.76 GB/s");
  EXPECT_EQ(shown_in("items/s", 2500000), "2.500 M items/s");
  EXPECT_EQ(shown_in("/s", 45000), "45.00 k/s");
  EXPECT_EQ(shown_in("B", -3200000), "-3.200 MB");
  EXPECT_EQ(shown_in("B", 10000), "10.00 kB");
  EXPECT_EQ(shown_in("KiB", 204800), "200.0 MiB");
  EXPECT_EQ(shown_in("B/op", 65000), "65.00 kB/op");
  EXPECT_EQ(shown_in("B", 2e15), "2000 TB");
}

TEST(Wording, SmallSizesExactFiguresAndOtherUnitsKeepTheirDigits) {
  EXPECT_EQ(shown_in("B", 9999), "9999 B");
  EXPECT_EQ(shown_in("B", 1234567, Better::exact), "1234567 B");
  EXPECT_EQ(shown_in("", 1234567), "1234567");
  EXPECT_EQ(shown_in("nodes", 1234567), "1234567 nodes");
  EXPECT_EQ(shown_in("ms", 1234567), "1234567 ms");
}

TEST(Wording, AFigureHasOneScale) {
  Figure size = {{.metric = {"m", "B"}, .value = 1.2e6}, {.limits = {0.01, 2e6}, .baseline = 9e5}};
  EXPECT_EQ(numbers_text(size), "baseline 0.9000 MB, now 1.200 MB, +33.3% (limit 1% and 2 MB)");
  EXPECT_EQ(with_unit(size, 300), "300 B");
  size.value.reset();
  EXPECT_EQ(with_unit(size, size.baseline), "900.0 kB");
}

Figure paired_pass(Metric metric, double low, double high) {
  return {{.metric = std::move(metric)},
          {},
          {.verdict = Verdict::ok,
           .paired = PairedChange{.estimate = (low + high) / 2, .low = low, .high = high}}};
}

TEST(Wording, ASureGainWithinTheToleranceIsNamed) {
  const Figure time = paired_pass({"t", "ms"}, -0.05, -0.01);
  EXPECT_EQ(verdict_label(time), "ok");
  EXPECT_EQ(change_text(time), "-3.0%, between -5.0% and -1.0%, so faster");
  EXPECT_EQ(gain_word(paired_pass({"r", "B/s", Better::higher}, 0.01, 0.05)), "faster");
  EXPECT_EQ(gain_word(paired_pass({"s", "B"}, -0.05, -0.01)), "smaller");
  EXPECT_EQ(gain_word(paired_pass({"q", "", Better::higher}, 0.01, 0.05)), "better");
}

TEST(Wording, AGainInDoubtIsNotNamed) {
  EXPECT_EQ(gain_word(paired_pass({"t", "ms"}, -0.05, 0)), "");
  EXPECT_EQ(gain_word(paired_pass({"t", "ms"}, 0.01, 0.05)), "");
  EXPECT_EQ(gain_word(paired_pass({"r", "B/s", Better::higher}, -0.05, -0.01)), "");
  for (const Why doubt : {Why::more_slow_runs, Why::left_running, Why::too_few_layouts}) {
    Figure time = paired_pass({"t", "ms"}, -0.05, -0.01);
    time.reasons = {{doubt}};
    EXPECT_EQ(gain_word(time), "");
  }
}

Figure moved(std::string suite, Metric metric, double before, double now) {
  return {{.suite = std::move(suite), .metric = std::move(metric), .value = now},
          {.baseline = before}};
}

TEST(SuiteMeans, TakeEachComparedTimeOnce) {
  const Metric time = {"t", "ms"};
  Results results = {.figures = {moved("a", time, 1, 8),
                                 moved("b", time, 1, 3),
                                 moved("a", time, 10, 5),
                                 moved("a", time, 0, 0),
                                 moved("a", time, 1, 0),
                                 moved("a", {"s", "B"}, 1, 9),
                                 moved("a", {"t", "ms", Better::lower, "sum of slope"}, 11, 13),
                                 moved("a", {"r", "B/s", Better::higher}, 8, 1),
                                 {{.suite = "a", .metric = time, .value = 1}},
                                 moved("a", time, 1, 99)}};
  results.figures.back().set_error("crashed");
  const auto means = suite_means(results);
  ASSERT_EQ(means.size(), 1U);
  EXPECT_EQ(means[0].suite, "a");
  EXPECT_EQ(mean_text(means[0]), "geometric mean of 2 times: +100.0% (not judged)");
}

TEST(SuiteMeans, UseThePairsChangeAndCancelExactly) {
  Results results = {.figures = {moved("a", {"t", "ms"}, 3, 1), moved("a", {"t", "ms"}, 1, 1)}};
  results.figures[1].paired = PairedChange{.estimate = 2};
  EXPECT_THAT(mean_text(suite_means(results).at(0)), ::testing::HasSubstr(" +0.0% "));
}

}  // namespace
}  // namespace benchgate::report
