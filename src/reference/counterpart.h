// What the reference runs for one of the candidate's benchmarks: its own benchmark of that name, or
// the candidate's declaration.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "reference/graft.h"
#include "reference/needs.h"
#include "reference/sides.h"
#include "reference/slots/overlay.h"

namespace benchgate::reference {

/// While this object lives, the reference has the files that the benchmark takes from the
/// candidate.
class Counterpart {
 public:
  /// `id` is that of a benchmark or a suite of the candidate's. `workload` adds to its WORKLOAD, in
  /// which a path that can't be meant is an Error. The sides must outlive this.
  Counterpart(const Sides& sides, const std::string& id,
              OwnFiles own_files = OwnFiles::as_they_stand, const Paths& workload = {});
  Counterpart(const Counterpart&) = delete;

  /// The reference, whose `project` is the one that declares the counterpart.
  Side side;
  /// Why there is no counterpart, if there is none.
  std::optional<Reason> absence;
  /// Remarks to add to each of the benchmark's verdicts.
  std::vector<Reason> remarks;
  bool uses_candidates_declaration = false;
  /// The own files that changed. If there are any, a pass needs a second comparison, with the
  /// candidate's version of them on both sides.
  Paths second_comparisons_files;
  /// The candidate's files that were compiled into the reference's programs.
  Paths lent_sources;
  /// The benchmark's part of `Sides::programs`.
  Paths programs;

  /// Why there is no figure from the reference, when its side failed in this way.
  [[nodiscard]] Reason failure(const std::string& cause) const;
  /// An Error, or ReferenceFailed, unless the footprint has the reference's code and only that.
  void require_own_code(const Footprint& footprint, const Side& other,
                        measure::Executor& executor) const;

 private:
  OwnFiles choose(const Needs& needs, const StandIns& built, OwnFiles wanted);
  std::vector<Twins> take_programs(const Needs& needs, const StandIns& built, OwnFiles own_files);
  void use_candidates_declaration(const spec::Catalog& declared, const std::string& id,
                                  const Needs& needs, std::vector<Twins> folders);
  [[nodiscard]] Paths paths_to_lend(const Needs& needs) const;

  const Sides& sides_;
  PathMap across_;
  /// The reference doesn't declare the benchmark.
  bool is_new_ = false;
  bool runs_own_target_ = false;
  /// The own files of which the reference runs its version, by the candidate's paths.
  Paths kept_sources_;
  /// The paths that the compile definitions of the grafted programs name.
  Paths data_;
  /// The reference's paths at which the candidate's files are.
  Paths lent_;
  std::optional<Overlay> overlay_;
};

}  // namespace benchgate::reference
