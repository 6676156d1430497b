// Why a figure is red: profiles both versions, and names where the change went.
#pragma once

#include <functional>
#include <vector>

#include "measure/sampler.h"

namespace benchgate::explain {

struct Inquiry {
  measure::BothSides<Source> sources;
  /// The real paths of the two sides' source and build folders.
  std::vector<std::string> own_folders;
  /// For each figure. With 0, nothing is looked for.
  Milliseconds time_allowed{0};
  /// What the run has spent on causes so far.
  Milliseconds time_spent{0};
  /// Gives the user's own path for a source file of a side's.
  std::function<std::string(const std::string&)> shown_path;
};

/// For those of a source's figures that are red. It changes no verdict, and a failure is a reason.
void add_causes(std::vector<Figure>& figures, const Inquiry& inquiry, measure::Executor& executor);

}  // namespace benchgate::explain
