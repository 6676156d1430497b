// The footprint of a side: the files that one traced run and its set-ups touch. It tells whether
// the two sides mixed, which would hide any change, and whether a benchmark is unchanged.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "measure/executor.h"
#include "os/file_watch.h"
#include "reference/side.h"
#include "reference/slots/user_build.h"

namespace benchgate::reference {

struct TracedRun {
  os::UsedFiles files;
  /// Empty if it succeeded, and printed what it must.
  std::string failure;
};

/// Runs the source once, briefly and untimed, after its PREPARE.
TracedRun trace_run(const Source& source, measure::Executor& executor);

/// The source of a compiled Python module, since Python doesn't open the source once it has
/// compiled it. Any other path is returned as it is.
Path as_source(const Path& file);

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

struct Footprint {
  /// Runs `source`, unless that is null, and stops tracing the set-ups of the declarations `ids`.
  static Footprint of(const Side& side, const Source* source, const std::vector<std::string>& ids,
                      measure::Executor& executor);

  const Side& side;
  const Source* source = nullptr;
  os::UsedFiles of_run;
  /// Includes whatever the set-ups left running.
  os::UsedFiles of_set_ups;
  /// Why the run failed, if it did.
  std::string failure;

  /// An Error if the side used a file of the user's or of the `other` side in place of its own, or
  /// lacks an input. It names the file. The `programs` are those that the benchmark needs.
  void require_own_files(const Side& other, const UsersFiles& users, const Paths& programs,
                         measure::Executor& executor) const;
};

/// An Error that names a file or a port that both use, and that a build, a set-up or an earlier
/// step made.
void require_nothing_shared(const Footprint& reference, const Footprint& candidate,
                            const Paths& written_by_steps = {});

/// Text that is equal for two slots if they have the same declaration of the benchmark `id`, the
/// same files in their footprints and the same `programs`, apart from the slot's name and debug
/// information. The programs' paths are relative to the slot. Absent if the footprint may be
/// incomplete.
std::optional<std::string> fingerprint_of(const Footprint& footprint, const std::string& id,
                                          const Paths& programs);

}  // namespace benchgate::reference
