// BENCHGATE_AGAINST: both sides, built and ready to run.
#pragma once

#include <map>
#include <optional>
#include <string>
#include <vector>

#include "judge/acceptance.h"
#include "reference/mixing.h"
#include "results/run_folder.h"

namespace benchgate::reference {

/// Which reference a run wants.
struct Request {
  const spec::Catalog& project;
  const results::RunFolder& folder;
  /// A git ref or a build directory.
  std::string against;
  std::vector<std::string> cmake_arguments;
  std::optional<bool> strict;
  measure::Timekeeper& time;
};

struct Sides {
  Side reference;
  /// The user's own build where the reference is a build directory.
  Side candidate;
  UsersFiles users;
  std::vector<judge::Acceptance> acceptances;
  /// By the name of a target, its code that lies outside the repository, which both sides share.
  std::map<std::string, Paths> outside_code;
  /// By the name of a target, the programs and shared libraries that it builds, relative to a slot.
  std::map<std::string, Paths> programs;
  /// Both have the same tree and the same options.
  bool are_same_version = false;

  [[nodiscard]] bool are_one_build() const { return reference.build == candidate.build; }
};

/// The test bench.reference. Brings both sides up to date, and stores its results.
Results build_sides(const Request& request);

/// This run's sides, built now if that test didn't run. A failed build is an Error.
Sides require_sides(const Request& request);

/// The user's own build as the only side of a run, loaded.
Side lone_side(const spec::Catalog& project, const results::RunFolder& folder);

}  // namespace benchgate::reference
