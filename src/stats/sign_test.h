// A sign test that stays valid however often it is looked at.
//
// Under the null hypothesis a pair falls on the tested side of a limit at most half of the time.
// A gambler who bets on that side then holds a nonnegative supermartingale, which by Ville's
// inequality ever reaches 1/α with probability at most α. Nothing else is assumed of the noise, and
// it may drift. See Waudby-Smith and Ramdas, "Estimating means of bounded random variables by
// betting" (arXiv:2010.09686).
#pragma once

#include <cstddef>
#include <optional>

namespace benchgate::stats {

/// Whether `wins` of `pairs` on one side reject the null hypothesis at this error rate.
bool sign_test_rejects(std::size_t wins, std::size_t pairs, double error_rate);

/// The fewest wins that do. Absent when even all would not.
std::optional<std::size_t> wins_needed(std::size_t pairs, double error_rate);

/// The fewest pairs that can.
std::size_t pairs_needed(double error_rate);

}  // namespace benchgate::stats
