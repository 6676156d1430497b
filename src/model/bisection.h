// What `benchgate bisect` found.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "model/figure.h"

namespace benchgate {

struct Commit {
  std::string hash;
  std::string subject;
};

/// One commit, measured against an earlier one.
struct Probe {
  enum class Result { good, bad, undecided, untestable };

  Commit commit;
  Result result = Result::good;
  /// The figures that were compared.
  std::vector<Figure> figures;
  /// Why the commit is untestable.
  std::string failure;
  /// The figures that could not be compared, each with the cause.
  std::vector<std::string> left_out;
};

struct Bisection {
  Commit good;
  /// BAD against GOOD. If that is not `bad`, nothing was searched.
  Probe bad;
  /// Each later probe, in order.
  std::vector<Probe> steps;
  /// The commits that may be the first bad one, the newest first. The search is done when one is
  /// left.
  std::vector<Commit> suspects;
  /// The first bad commit against its first parent.
  std::optional<Probe> against_parent;
  /// The figures that are red at BAD, and not yet at the first bad commit.
  std::vector<std::string> red_later;
  /// The first bad commit only crossed the limit, and most of the change came in others.
  bool in_several_steps = false;
  int builds = 0;

  [[nodiscard]] bool found() const { return suspects.size() == 1; }
};

}  // namespace benchgate
