#include "judge/paired_rule.h"

#include <gtest/gtest.h>

#include <algorithm>
#include <cmath>
#include <random>

namespace benchgate::judge {
namespace {

/// The share of simulated verdicts that land on `side`, looking after each of up to 120 pairs.
/// The machine drifts, the noise has heavy tails, and the order within a pair is random.
double share_on(Side side, double true_change, double false_red_rate, int verdicts) {
  std::mt19937 random(42);
  std::student_t_distribution<double> heavy(2);
  std::normal_distribution<double> step(0.002, 0.01);
  int landed = 0;
  for (int verdict = 0; verdict < verdicts; ++verdict) {
    Figure figure;
    double drift = 0;
    const auto run = [&](double time) {
      drift += step(random);
      return time * std::exp(drift + 0.01 * std::clamp(heavy(random), -50.0, 50.0));
    };
    Side found = Side::undecided;
    while (found == Side::undecided && figure.samples.size() < 120) {
      const bool candidate_first = random() % 2 == 0;
      if (candidate_first) figure.samples.push_back(run(1 + true_change));
      figure.baseline_samples.push_back(run(1));
      if (!candidate_first) figure.samples.push_back(run(1 + true_change));
      found = side_of(figure, {.tolerance = 0.025, .false_red_rate = false_red_rate});
    }
    if (found == side) ++landed;
  }
  return static_cast<double>(landed) / verdicts;
}

TEST(PairedRule, RightAtTheToleranceIsRedAtMostOnceInAHundred) {
  EXPECT_LE(share_on(Side::beyond, 0.025, 0.01, 3000), 0.01);
}

TEST(PairedRule, RightAtTheToleranceIsGreenAtMostOnceInAHundred) {
  EXPECT_LE(share_on(Side::within, 0.025, 0.01, 3000), 0.01);
}

TEST(PairedRule, DecidesWhatLiesAwayFromTheTolerance) {
  EXPECT_GE(share_on(Side::beyond, 0.05, 0.01, 300), 0.99);
  EXPECT_GE(share_on(Side::beyond, 0.05, 0.01 / 2000, 300), 0.95);
  EXPECT_GE(share_on(Side::within, 0, 0.01, 300), 0.99);
}

Figure eight_pairs(double reference, double candidate, Better better = Better::lower) {
  return {.metric = {.better = better},
          .samples = std::vector(8, candidate),
          .baseline_samples = std::vector(8, reference)};
}

TEST(PairedRule, NeedsBothTheToleranceAndMinDelta) {
  EXPECT_EQ(side_of(eight_pairs(0.4, 0.48), {0.1, 0.1}), Side::within);
  EXPECT_EQ(side_of(eight_pairs(0.5, 0.62), {0.1, 0.1}), Side::beyond);
  EXPECT_EQ(side_of(eight_pairs(1.0, 1.1), {0.1, 0}), Side::within);
}

TEST(PairedRule, TakesAFallingRateAsWorse) {
  EXPECT_EQ(side_of(eight_pairs(100, 80, Better::higher), {0.1}), Side::beyond);
  EXPECT_EQ(side_of(eight_pairs(100, 150, Better::higher), {0.1}), Side::within);
}

TEST(PairedRule, ExactlyHalfIsNotUnderHalf) {
  EXPECT_EQ(side_of(eight_pairs(10, 5), {.tolerance = -0.5, .strict = true}), Side::beyond);
  EXPECT_EQ(side_of(eight_pairs(10, 4.9), {.tolerance = -0.5, .strict = true}), Side::within);
}

TEST(PairedRule, GivesNoPercentageOfAReferenceOfZero) {
  Figure figure = eight_pairs(0, 3);
  estimate_change(figure, "alternate", error_rate);
  judge_pairs(figure, {0.1});
  EXPECT_EQ(figure.verdict, Verdict::regressed);
  EXPECT_FALSE(figure.change());
}

}  // namespace
}  // namespace benchgate::judge
