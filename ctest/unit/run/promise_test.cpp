// What the manual promises of a verdict, on noise that is far from symmetric.
#include <gtest/gtest.h>

#include <cmath>

#include "measure/fake_executor.h"
#include "run/comparison.h"

namespace benchgate::run {
namespace {

/// Draws the time of one run, in ms.
using Times = std::function<double(std::mt19937&)>;

Times stalling(double usual, unsigned one_run_in, double factor) {
  return [=](std::mt19937& random) {
    const double time = usual * std::normal_distribution(1.0, 0.03)(random);
    return random() % one_run_in == 0 ? time * factor : time;
  };
}

Times with_a_long_tail(double least) {
  return [=](std::mt19937& random) {
    return least * (1 + std::lognormal_distribution(-2.0, 1.5)(random));
  };
}

struct Shares {
  double red = 0;
  double passed = 0;
  /// Red by the whole limit, and not because time ran out.
  double proved_red = 0;
};

/// At the default limit of 10%, in about 60 pairs at most.
Shares verdicts_on(const Times& reference, const Times& candidate,
                   std::optional<Statistic> statistic = {}) {
  constexpr int verdicts = 400;
  std::mt19937 random(1);
  Source source = timed({"new"});
  source.defaults.statistic = statistic;
  source.sampling.pairing = Pairing::alternate;
  source.sampling.max_time = Milliseconds(9000);
  Shares shares;
  for (int verdict = 0; verdict < verdicts; ++verdict) {
    FakeExecutor executor = versions([&](bool) { return busy_for(reference(random)); },
                                     [&](bool) { return busy_for(candidate(random)); });
    const Figure figure = compare_sources(timed({"old"}), source, {}, executor)[0];
    shares.red += figure.failed() ? 1 : 0;
    shares.passed += figure.passed() ? 1 : 0;
    shares.proved_red += figure.failed() && !figure.has(Why::over_half_the_limit) ? 1 : 0;
  }
  return {shares.red / verdicts, shares.passed / verdicts, shares.proved_red / verdicts};
}

TEST(Promise, HalfTheLimitIsRedAtMostOnceInAHundred) {
  EXPECT_LE(verdicts_on(with_a_long_tail(50), with_a_long_tail(52.5)).red, 0.01);
  EXPECT_LE(verdicts_on(stalling(50, 4, 5), stalling(52.5, 4, 5)).red, 0.01);
  EXPECT_LE(verdicts_on(stalling(50, 20, 20), stalling(52.5, 20, 20), Statistic::mean).red, 0.01);
}

TEST(Promise, TheLimitItselfIsRarelyProvedEitherWay) {
  const Shares shares = verdicts_on(with_a_long_tail(50), with_a_long_tail(55));
  EXPECT_LE(shares.proved_red, 0.01);
  EXPECT_LE(shares.passed, 0.01);
}

TEST(Promise, StallsThatOnlyTheReferenceHasTurnNothingRed) {
  for (const auto statistic : {std::optional<Statistic>(), std::optional(Statistic::mean)}) {
    EXPECT_LE(verdicts_on(stalling(50, 20, 20), stalling(52.5, 1, 1), statistic).red, 0.01);
  }
}

/// The candidate's typical run is 60% slower, and yet its mean is 20% lower.
TEST(Promise, ALowerMeanIsRedOnlyAsOftenAsTheReferencesStallsStayAway) {
  const Times candidate = stalling(80, 1, 1);
  EXPECT_LE(verdicts_on(stalling(50, 4, 5), candidate, Statistic::mean).red, 0.01);
  // Three standard errors of the simulation.
  constexpr double margin = 0.07;
  EXPECT_NEAR(verdicts_on(stalling(50, 20, 21), candidate, Statistic::mean).red, std::pow(0.95, 24),
              margin);
  EXPECT_NEAR(verdicts_on(stalling(50, 4, 5), candidate).red, std::pow(0.75, 8), margin);
}

}  // namespace
}  // namespace benchgate::run
