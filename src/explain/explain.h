// Why a figure moved: profiles both sides, and names where the change went.
#pragma once

#include <functional>
#include <vector>

#include "measure/sampler.h"

namespace benchgate::explain {

struct Effort {
  /// The time for each figure. With 0, no causes are looked for.
  Milliseconds time{5000};
  /// The user has set that time. Otherwise a cause that is still forming gets more.
  bool is_a_limit = false;
  /// Gains are explained too, and not only reds.
  bool on_gains = false;

  [[nodiscard]] bool is_for(const Figure& figure) const;
};

struct Inquiry {
  measure::BothSides<Source> sources;
  /// The real paths of the two sides' source and build folders.
  std::vector<std::string> own_folders;
  Effort effort;
  /// What the verdicts took.
  Milliseconds time_judging{0};
  /// What the run has spent on causes so far.
  Milliseconds time_spent{0};
  /// Gives the user's own path for a source file of a side's.
  std::function<std::string(const std::string&)> shown_path;
};

/// Adds causes to the figures that the effort is for. It changes no verdict. If profiling fails,
/// the figure gets a reason.
void add_causes(std::vector<Figure>& figures, const Inquiry& inquiry, measure::Executor& executor);

}  // namespace benchgate::explain
