#include "stats/change_points.h"

#include <gmock/gmock.h>

#include <functional>
#include <random>

#include "stats/creep.h"

namespace benchgate::stats {
namespace {

using ::testing::ElementsAre;
using ::testing::IsEmpty;

/// Bell-shaped noise of this spread, the same with every standard library.
std::vector<double> noisy_series(int count, double spread, unsigned seed,
                                 const std::function<double(int)>& level) {
  std::mt19937 bits(seed);
  std::vector<double> values;
  for (int i = 0; i < count; ++i) {
    double noise = -6;
    for (int draw = 0; draw < 12; ++draw) noise += static_cast<double>(bits()) / 0x1p32;
    values.push_back(level(i) + spread * noise);
  }
  return values;
}

std::vector<std::size_t> indices_of(const std::vector<ChangePoint>& points) {
  std::vector<std::size_t> indices;
  indices.reserve(points.size());
  for (const ChangePoint& point : points) indices.push_back(point.index);
  return indices;
}

std::vector<std::size_t> steps_in(const std::vector<double>& values) {
  return indices_of(find_change_points(values));
}

TEST(ChangePoints, AClearStepIsPlacedAtItsVeryRun) {
  for (int seed = 0; seed < 60; ++seed) {
    const int at = 5 + seed % 30;
    const auto values = noisy_series(40, 1, seed, [&](int i) { return i < at ? 100 : 120; });
    EXPECT_THAT(steps_in(values), ::testing::Contains(at)) << seed;
  }
}

TEST(ChangePoints, AStepAndItsReturnAreBothFound) {
  const auto values = noisy_series(200, 1, 1, [](int i) { return i >= 90 && i < 105 ? 110 : 100; });
  EXPECT_THAT(steps_in(values), ElementsAre(90, 105));
}

TEST(ChangePoints, AStepShowsAfterThreeRuns) {
  EXPECT_THAT(steps_in(noisy_series(30, 1, 1, [](int i) { return i < 27 ? 100 : 130; })),
              ElementsAre(27));
}

TEST(ChangePoints, ASpikeIsNoStepWhereverItStands) {
  for (const int at : {0, 1, 20, 38, 39}) {
    for (const double spread : {0, 1}) {
      EXPECT_THAT(steps_in(noisy_series(40, spread, 1, [&](int i) { return i == at ? 900 : 100; })),
                  IsEmpty());
    }
  }
}

TEST(ChangePoints, ASpikeBesideAStepDoesNotMoveIt) {
  const auto level = [](int i) { return i == 17 ? 900 : i < 20 ? 100 : 120; };
  EXPECT_THAT(steps_in(noisy_series(40, 1, 1, level)), ElementsAre(20));
}

TEST(ChangePoints, AtMostOneSeriesOfNoiseInTwentyGetsAStep) {
  for (const int count : {12, 30, 100}) {
    int alarms = 0;
    for (int seed = 0; seed < 400; ++seed) {
      alarms += steps_in(noisy_series(count, 1, seed, [](int) { return 100; })).empty() ? 0 : 1;
    }
    EXPECT_LE(alarms, 20) << count;
  }
}

TEST(ChangePoints, TheRangeOfAFaintStepUsuallyHoldsTheTruth) {
  int held = 0;
  for (int seed = 0; seed < 100; ++seed) {
    const auto values = noisy_series(80, 1, seed, [](int i) { return i < 40 ? 100 : 102; });
    for (const ChangePoint& step : find_change_points(values)) {
      held += step.earliest <= 40 && 40 <= step.latest ? 1 : 0;
    }
  }
  EXPECT_GE(held, 85);
}

TEST(ChangePoints, ShortAndLevelSeriesHaveNone) {
  for (std::size_t count = 0; count < 20; ++count)
    EXPECT_THAT(steps_in(std::vector(count, 0.0)), IsEmpty());
}

TEST(ChangePoints, ACountChangesAtOnceUnlessTheNextRunTakesItBack) {
  EXPECT_THAT(indices_of(find_exact_changes(std::vector<double>{3, 3, 9, 3, 4, 4, 5})),
              ElementsAre(4, 6));
}

TEST(Creep, ADriftIsOneRampAndNoSteps) {
  const auto values = noisy_series(100, 1, 1, [](int i) { return 100 + 0.2 * i; });
  auto steps = find_change_points(values);
  const auto ramps = extract_ramps(values, steps);
  EXPECT_THAT(steps, IsEmpty());
  ASSERT_EQ(ramps.size(), 1U);
  EXPECT_NEAR(ramps[0].after / ramps[0].before, 1.2, 0.02);
}

TEST(Creep, ADriftAfterAQuietTimeStartsWhereItDid) {
  const auto values =
      noisy_series(200, 1, 1, [](int i) { return 100 + 0.3 * std::max(i - 120, 0); });
  auto steps = find_change_points(values);
  const auto ramps = extract_ramps(values, steps);
  ASSERT_EQ(ramps.size(), 1U);
  EXPECT_NEAR(static_cast<double>(ramps[0].first), 120, 10);
}

TEST(Creep, AStepAmidADriftStaysAStep) {
  const auto values =
      noisy_series(160, 1, 1, [](int i) { return 100 + 0.2 * i + (i < 80 ? 0 : 30); });
  auto steps = find_change_points(values);
  EXPECT_EQ(extract_ramps(values, steps).size(), 2U);
  EXPECT_THAT(indices_of(steps), ElementsAre(80));
}

TEST(Creep, StairsAreSteps) {
  const auto values = noisy_series(80, 1, 1, [](int i) { return 100 + 10 * (i / 20); });
  auto steps = find_change_points(values);
  EXPECT_THAT(extract_ramps(values, steps), IsEmpty());
  EXPECT_THAT(indices_of(steps), ElementsAre(20, 40, 60));
}

}  // namespace
}  // namespace benchgate::stats
