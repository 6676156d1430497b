#include "judge/aims.h"

#include <gmock/gmock.h>

#include "measure/fake_executor.h"
#include "report/reasons.h"
#include "report/wording.h"
#include "run/comparison.h"

namespace benchgate::run {
namespace {

Figure gain_of_a_fifth(const judge::Aims& aims, double noise, unsigned seed = 1) {
  std::mt19937 random(seed);
  const auto around = [&](double time) -> Side {
    return [&random, time, noise](bool) {
      return busy_for(time * std::exp(std::normal_distribution(0.0, noise)(random)));
    };
  };
  FakeExecutor executor = versions(around(50), around(40));
  return compare_sources(timed({"old"}), timed({"new"}), {.aims = aims}, executor)[0];
}

TEST(Aims, APrecisionBringsBothEndsThatClose) {
  const Figure plain = gain_of_a_fifth({}, 0.02);
  const Figure precise = gain_of_a_fifth({.precision = 0.01}, 0.02);
  EXPECT_GT(precise.paired->pairs, plain.paired->pairs);
  EXPECT_TRUE(precise.has(Why::precise));
  EXPECT_LE(precise.paired->high.value() - precise.paired->estimate, 0.01);
  EXPECT_LE(precise.paired->estimate - precise.paired->low.value(), 0.01);
  EXPECT_THAT(report::change_text(precise), testing::HasSubstr("between -2"));
}

TEST(Aims, APreciseIntervalHoldsTheTrueChange) {
  int misses = 0;
  for (unsigned seed = 0; seed < 100; ++seed) {
    const PairedChange change = gain_of_a_fifth({.precision = 0.01}, 0.015, seed).paired.value();
    if (change.low.value() > -0.2 || change.high.value() < -0.2) ++misses;
  }
  EXPECT_LE(misses, 2);
}

TEST(Aims, TimeThatRunsOutGivesThePrecisionReached) {
  const Figure figure = gain_of_a_fifth({.precision = 0.0001}, 0.02);
  EXPECT_EQ(figure.verdict, Verdict::improved);
  EXPECT_THAT(report::explanation(figure),
              testing::HasSubstr("before a precision of 0.01%; it reached 0."));
}

TEST(Aims, AGainMustBeProvedAndNotOnlyEstimated) {
  for (const auto& [share, holds] : {std::pair(0.19, true), {0.2, false}, {0.21, false}}) {
    const judge::Aims aims = {.faster_by = share};
    EXPECT_EQ(aims.is_fast_enough(gain_of_a_fifth(aims, 0.02)), holds) << share;
  }
}

TEST(Aims, ARateMustRiseAsMuchAsItsTimeIsToFall) {
  Figure rate = {{.metric = {"rate", "/s", Better::higher}}, {}, {.verdict = Verdict::improved}};
  const judge::Aims aims = {.faster_by = 0.2};
  rate.paired = {.estimate = 0.3, .low = 0.24};
  EXPECT_FALSE(aims.is_fast_enough(rate));
  rate.paired->low = 0.26;
  EXPECT_TRUE(aims.is_fast_enough(rate));
}

}  // namespace
}  // namespace benchgate::run
