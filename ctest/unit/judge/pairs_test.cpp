#include "judge/pairs.h"
#include "judge/verdict.h"

#include <gtest/gtest.h>

#include <algorithm>
#include <cmath>
#include <random>

namespace benchgate::judge {
namespace {

/// Gives the logarithm of the factor by which noise changes one run.
using Noise = double (*)(std::mt19937&);

double heavy_tails(std::mt19937& random) {
  return 0.01 * std::clamp(std::student_t_distribution<double>(2)(random), -50.0, 50.0);
}

/// As from a shared cache: it only ever adds time, and mostly more than the change to be found.
double frequent_stalls(std::mt19937& random) {
  return random() % 3 == 0 ? 0 : std::exponential_distribution(4.0)(random);
}

/// Takes up to 120 pairs. The machine drifts, and a pair's order is random.
Figure simulated(std::mt19937& random, Noise noise, double true_change, const Boundary& boundary,
                 std::size_t look_every = 40) {
  std::normal_distribution<double> step(0.002, 0.01);
  Figure figure;
  double drift = 0;
  const auto run = [&](double time) {
    drift += step(random);
    return time * std::exp(drift + noise(random));
  };
  // A proof stays, so a look now and then finds all that a look after each pair would.
  while (figure.samples.size() < 120 && (figure.samples.size() % look_every != 0 ||
                                         side_of(figure, boundary) == Position::undecided)) {
    const bool candidate_first = random() % 2 == 0;
    if (candidate_first) figure.samples.push_back(run(1 + true_change));
    figure.baseline_samples.push_back(run(1));
    if (!candidate_first) figure.samples.push_back(run(1 + true_change));
  }
  return figure;
}

/// The share of simulated verdicts at a tolerance of 2.5% that land on `side`.
double share_on(Position side, Noise noise, double true_change, int verdicts,
                double false_red_rate = error_rate) {
  std::mt19937 random(1);
  const Boundary boundary = {.tolerance = 0.025, .false_red_rate = false_red_rate};
  int landed = 0;
  for (int verdict = 0; verdict < verdicts; ++verdict) {
    if (side_of(simulated(random, noise, true_change, boundary), boundary) == side) ++landed;
  }
  return static_cast<double>(landed) / verdicts;
}

// It takes this many verdicts to tell the true rate from 1%.
constexpr int many = 10'000;

TEST(PairedRule, RightAtTheToleranceIsRedAtMostOnceInAHundred) {
  EXPECT_LE(share_on(Position::beyond, heavy_tails, 0.025, many), 0.01);
  EXPECT_LE(share_on(Position::beyond, frequent_stalls, 0.025, many), 0.01);
}

TEST(PairedRule, RightAtTheToleranceIsGreenAtMostOnceInAHundred) {
  EXPECT_LE(share_on(Position::within, heavy_tails, 0.025, many), 0.01);
}

TEST(PairedRule, DecidesWhatLiesAwayFromTheTolerance) {
  EXPECT_GE(share_on(Position::beyond, heavy_tails, 0.05, 300), 0.99);
  EXPECT_GE(share_on(Position::beyond, heavy_tails, 0.05, 300, error_rate / 2000), 0.95);
  EXPECT_GE(share_on(Position::within, heavy_tails, 0, 300), 0.99);
}

TEST(PairedRule, IsNotSwayedByOneVersionBeingSteadier) {
  Figure figure;
  for (int pair = 0; pair < 300; ++pair) {
    figure.baseline_samples.push_back(pair % 2 == 0 ? 50 : 150);
    figure.samples.push_back(110);
  }
  EXPECT_EQ(side_of(figure, {.tolerance = 0.1}), Position::undecided);
}

TEST(PairedRule, GivesAnIntervalThatAgreesWithItsVerdict) {
  std::mt19937 random(1);
  for (int verdict = 0; verdict < 200; ++verdict) {
    const Boundary boundary = {.tolerance = 0.025};
    Figure figure = simulated(random, frequent_stalls, verdict % 2 == 0 ? -0.05 : 0.1, boundary, 1);
    estimate_change(figure, "alternate", boundary);
    const Position side = side_of(figure, boundary);
    EXPECT_EQ(figure.paired->low.value_or(-1) > 0.025, side == Position::beyond);
    EXPECT_EQ(figure.paired->high.value_or(1) < 0.025, side == Position::within);
    EXPECT_LE(figure.paired->low.value_or(-1), figure.paired->estimate);
    EXPECT_GE(figure.paired->high.value_or(1), figure.paired->estimate);
  }
}

TEST(PairedRule, BoundsAFallingRateFromBothSides) {
  Figure figure = {
      {.metric = {.better = Better::higher}, .samples = {80, 81, 82, 83, 84, 85, 86, 87}},
      {.baseline_samples = std::vector(8, 100.0)}};
  estimate_change(figure, "alternate", {});
  EXPECT_NEAR(figure.paired->low.value(), -0.22, 0.02);
  EXPECT_NEAR(figure.paired->high.value(), -0.10, 0.03);
}

Figure eight_pairs(double reference, double candidate, Better better = Better::lower) {
  return {{.metric = {.better = better}, .samples = std::vector(8, candidate)},
          {.baseline_samples = std::vector(8, reference)}};
}

TEST(PairedRule, NeedsBothTheToleranceAndMinDelta) {
  EXPECT_EQ(side_of(eight_pairs(0.4, 0.48), {0.1, 0.1}), Position::within);
  EXPECT_EQ(side_of(eight_pairs(0.5, 0.62), {0.1, 0.1}), Position::beyond);
  EXPECT_EQ(side_of(eight_pairs(1.0, 1.1), {0.1, 0}), Position::within);
}

TEST(PairedRule, TakesAFallingRateAsWorse) {
  EXPECT_EQ(side_of(eight_pairs(100, 80, Better::higher), {0.1}), Position::beyond);
  EXPECT_EQ(side_of(eight_pairs(100, 150, Better::higher), {0.1}), Position::within);
}

TEST(PairedRule, ExactlyHalfIsNotUnderHalf) {
  EXPECT_EQ(side_of(eight_pairs(10, 5), {.tolerance = -0.5, .strict = true}), Position::beyond);
  EXPECT_EQ(side_of(eight_pairs(10, 4.9), {.tolerance = -0.5, .strict = true}), Position::within);
}

TEST(PairedRule, GivesNoPercentageOfAReferenceOfZero) {
  Figure figure = eight_pairs(0, 3);
  estimate_change(figure, "alternate", {});
  judge(figure, {}, Boundary{0.1});
  EXPECT_EQ(figure.verdict, Verdict::regressed);
  EXPECT_FALSE(figure.change());
}

TEST(Estimate, NeverPointsAgainstTheTwoValues) {
  // Most pairs are slower, but the machine sped up between the two sides' middle runs.
  Figure figure = {{.samples = {11, 12, 13, 32, 42}}, {.baseline_samples = {10, 11, 20, 30, 40}}};
  estimate_change(figure, "alternate", {.tolerance = 0.1});
  EXPECT_GT(figure.paired->estimate, 0);
  EXPECT_EQ(figure.value, 13);
  EXPECT_LT(figure.baseline.value(), 13);
}

}  // namespace
}  // namespace benchgate::judge
