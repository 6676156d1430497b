// Results as text for a terminal or for CTest's log.
#pragma once

#include <string>

#include "model/results.h"

namespace benchgate::report {

/// One test's output: each verdict with its reason, failures first and then how to accept them, the
/// changes to the gate, and a "file:line: error: …" line for each failure, which IDEs link. A
/// problem has no line of its own, so its link leads to `test`.
std::string console_verdicts(const Results& results, const Location& test = {});

/// Only the "file:line: error: …" lines.
std::string console_links(const Results& results, const Location& test = {});

struct TableStyle {
  enum Reader {
    /// Each explanation repeats its verdict, for scripts that look for that line.
    in_full,
    /// The tests have printed their own failures, so these are not explained again.
    after_tests,
    /// A person sees nothing else, so each verdict stands once and a check fits on a screen.
    alone
  };

  bool colour = false;
  Reader reader = in_full;
};

/// The figures and guards as a table, then the reasons for failures, the changes to the gate and
/// the outcome.
std::string console_table(const Results& results, const TableStyle& style = {});

/// The table alone, for a run that has no outcome.
std::string console_rows(const Results& results, bool colour);

}  // namespace benchgate::report
