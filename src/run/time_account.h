// What the tests of a run spend on measuring, and each one's part of BENCHGATE_BUDGET.
#pragma once

#include "run/context.h"

namespace benchgate::run {

/// The account of one test, from its start.
class TimeAccount {
 public:
  explicit TimeAccount(const Context& context);

  /// Gives this test an equal share of what is left for it and for the benchmarks still to come. So
  /// each gets some time, and what one leaves unused goes to the later ones.
  void take_share_of_budget();
  /// Where this test's time went. Later tests have that much less.
  TimeSpent close();

 private:
  const Context& context_;
  Milliseconds start_;
  Milliseconds spent_by_others_{0};
  long shares_taken_ = 0;
};

}  // namespace benchgate::run
