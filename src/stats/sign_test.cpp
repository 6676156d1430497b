#include "stats/sign_test.h"

#include <cmath>

namespace benchgate::stats {
namespace {

struct Bet {
  double win_chance;
  double stake;
};

// The bold bets get just enough to end a clear case in 8 pairs. Most of the rest goes on two pairs
// in three, which is how often a slowdown of 10% shows in whole runs on a busy machine.
constexpr Bet bets[] = {{0.6, 0.08}, {0.68, 0.37}, {0.85, 0.16}, {0.98, 0.39}};

}  // namespace

bool sign_test_rejects(std::size_t wins, std::size_t pairs, double error_rate) {
  double wealth = 0;
  for (const auto& [chance, stake] : bets) {
    wealth += stake * std::exp(static_cast<double>(wins) * std::log(2 * chance) +
                               static_cast<double>(pairs - wins) * std::log(2 * (1 - chance)));
  }
  return wealth * error_rate >= 1;
}

std::optional<std::size_t> wins_needed(std::size_t pairs, double error_rate) {
  for (std::size_t wins = pairs / 2; wins <= pairs; ++wins) {
    if (sign_test_rejects(wins, pairs, error_rate)) return wins;
  }
  return std::nullopt;
}

std::size_t pairs_needed(double error_rate) {
  std::size_t pairs = 1;
  while (!sign_test_rejects(pairs, pairs, error_rate)) ++pairs;
  return pairs;
}

}  // namespace benchgate::stats
