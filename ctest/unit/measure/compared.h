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

}  // namespace benchgate::run
