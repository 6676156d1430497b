#include "stats/betting.h"

#include <algorithm>
#include <array>
#include <bit>
#include <cmath>

#include "stats/summary.h"

namespace benchgate::stats {
namespace {

struct Bet {
  /// Its part of the starting capital, and then what that has become.
  double capital;
  /// The share of its capital that it stakes on each sample.
  double stake;
  /// A sample scores in full at this multiple of the typical distance. A high stake has a short
  /// reach, since it only pays with full wins.
  double reach;
};

using Bets = std::array<Bet, 4>;

// The bet with the highest stake gets just enough capital to end a clear case at an error rate of
// 1%: in 7 samples if bold, or 8 if patient. Most of the rest goes to the stakes that suit a
// slowdown of 10% on a busy machine.
constexpr Bets bold_bets = {{{0.02, 0.2, 1}, {0.1, 0.42, 1}, {0.07, 0.75, 0.8}, {0.81, 0.99, 0.4}}};
constexpr Bets patient_bets = {
    {{0.08, 0.2, 1}, {0.37, 0.36, 1}, {0.16, 0.75, 0.8}, {0.39, 0.96, 0.4}}};

/// After this many samples the median distance has settled, and is only taken again now and then.
constexpr std::size_t settling_samples = 16;

}  // namespace

bool wins(const Wager& wager, const std::vector<double>& leads) {
  Bets bets = wager.stakes == Stakes::bold ? bold_bets : patient_bets;
  const bool typical = wager.reach == Reach::typical;
  std::vector<double> distances;
  double scale = 0;
  // The winnings are not checked before sample `earliest`, so the scale may take in all the samples
  // up to it.
  for (std::size_t i = 0; i < std::min(wager.earliest, leads.size()); ++i) {
    scale = std::max(scale, std::abs(leads[i]));
  }
  for (const double lead : leads) {
    distances.push_back(std::abs(lead));
    if (!typical) {
      scale = std::max(scale, distances.back());
    } else if (distances.size() <= settling_samples || std::has_single_bit(distances.size())) {
      scale = median(distances);
    }
    double winnings = 0;
    for (Bet& bet : bets) {
      const double full = typical ? scale * bet.reach : scale;
      const double score = distances.back() < full ? lead / full : std::copysign(1.0, lead);
      bet.capital *= 1 + bet.stake * score;
      winnings += bet.capital;
    }
    if (distances.size() >= wager.earliest && winnings * wager.error_rate >= 1) return true;
  }
  return false;
}

std::size_t samples_needed(const Wager& wager) {
  std::vector<double> leads(wager.earliest, 1.0);
  while (!wins(wager, leads)) leads.push_back(1);
  return leads.size();
}

}  // namespace benchgate::stats
