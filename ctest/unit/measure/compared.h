// The whole comparison of two fake programs, "old" and "new".
#pragma once

#include <gmock/gmock.h>

#include "measure/fake_executor.h"
#include "report/reasons.h"
#include "run/comparison.h"

namespace benchgate::run {

inline Figure compared(FakeExecutor executor, const judge::Terms& rules = {}) {
  return compare_sources(timed({"old"}), timed({"new"}), rules, executor)[0];
}

inline void expect_outcome(const Figure& figure, Verdict verdict, const std::string& method) {
  EXPECT_EQ(to_string(figure.verdict), to_string(verdict)) << report::explanation(figure);
  EXPECT_EQ(figure.paired.value().method, method);
}

/// Exits with a failure in the runs, counted from 1, for which `fails` holds.
inline Side failing_in(const std::function<bool(int run, bool together)>& fails,
                       double milliseconds = 50) {
  return [=, run = 0](bool together) mutable {
    return fails(++run, together) ? os::Outcome{.code = 7} : busy_for(milliseconds);
  };
}

}  // namespace benchgate::run
