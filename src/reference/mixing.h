// Tells from their footprints whether the two sides mixed, which would hide any change.
#pragma once

#include <set>
#include <string>
#include <vector>

#include "reference/footprint.h"
#include "reference/slots/user_build.h"

namespace benchgate::reference {

/// The user's work tree and build, which no side may use. Paths are real ones.
struct UsersFiles {
  Path root;
  Path build;
  /// What the build links or has installed.
  Paths products;
  /// The file names of the project's programs and libraries, without a library's version.
  std::set<std::string> names;

  static UsersFiles of(const UserBuild& user);
  [[nodiscard]] std::vector<spec::Record> records() const;
  static UsersFiles from_records(const spec::Layer& layer);
};

/// An Error if the footprint's side used a file of the user's or of the `other` side in place of
/// its own, or lacks an input. It names the file. The `programs` are those that the benchmark
/// needs.
void require_own_files(const Footprint& footprint, const Side& other, const UsersFiles& users,
                       const Paths& programs, measure::Executor& executor);

/// An Error that names a file or a port that both use, and that a build, a set-up or an earlier
/// step made.
void require_nothing_shared(const Footprint& reference, const Footprint& candidate,
                            const Paths& written_by_steps = {});

}  // namespace benchgate::reference
