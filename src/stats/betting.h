// A test of which side of a limit the samples lie on. It stays valid however often it is looked at.
//
// Each sample scores between -1 and 1, by how far it lies on the tested side. When the truth is
// right at the limit and the noise is alike on both sides of it, a bet on that score is fair, so by
// Ville's inequality the winnings ever reach 1/α with probability at most α. The noise may drift,
// but a skewed lead breaks the bound. See Waudby-Smith and Ramdas, "Estimating means of bounded
// random variables by betting" (arXiv:2010.09686).
#pragma once

#include <cstddef>
#include <vector>

namespace benchgate::stats {

/// The distance from the limit at which a sample scores in full.
enum class Reach {
  /// The median distance, so that a rare far sample counts no more than a usual one.
  typical,
  /// The largest distance, so that every sample counts by its size, as in a mean.
  farthest
};

/// Bold stakes end a clear case soonest, and patient ones a close case.
enum class Stakes { bold, patient };

struct Wager {
  double error_rate = 0;
  Stakes stakes = Stakes::patient;
  Reach reach = Reach::typical;
  /// The winnings are not looked at before this many samples.
  std::size_t earliest = 1;
};

/// Whether the winnings have ever reached their goal. A lead is how far a sample lies on the tested
/// side of the limit; for one right on the limit, the sign of its zero tells the side.
bool wins(const Wager& wager, const std::vector<double>& leads);

/// The fewest samples that can win.
std::size_t samples_needed(const Wager& wager);

}  // namespace benchgate::stats
