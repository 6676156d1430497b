#include "stats/sign_test.h"

#include <gtest/gtest.h>

#include <vector>

namespace benchgate::stats {
namespace {

/// The exact chance that a look after each toss of a coin rejects the null hypothesis at some time.
double chance_of_rejecting(double win_chance, std::size_t tosses, double error_rate) {
  std::vector<double> undecided_by_wins = {1};
  double rejected = 0;
  for (std::size_t toss = 1; toss <= tosses; ++toss) {
    std::vector<double> next(toss + 1);
    for (std::size_t wins = 0; wins < toss; ++wins) {
      next[wins] += undecided_by_wins[wins] * (1 - win_chance);
      next[wins + 1] += undecided_by_wins[wins] * win_chance;
    }
    for (std::size_t wins = 0; wins <= toss; ++wins) {
      if (!sign_test_rejects(wins, toss, error_rate)) continue;
      rejected += next[wins];
      next[wins] = 0;
    }
    undecided_by_wins = next;
  }
  return rejected;
}

TEST(SignTest, KeepsItsErrorRateHoweverOftenItIsLookedAt) {
  for (const double error_rate : {0.01, 0.01 / 50, 0.01 / 2000}) {
    EXPECT_LE(chance_of_rejecting(0.5, 1000, error_rate), error_rate);
  }
}

TEST(SignTest, MostlyProvesTwoPairsInThreeWithin180) {
  EXPECT_GE(chance_of_rejecting(2.0 / 3, 180, 0.01), 0.9);
}

}  // namespace
}  // namespace benchgate::stats
