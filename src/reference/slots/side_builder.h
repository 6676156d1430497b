// The one procedure that builds both sides: check out, configure, control, build.
#pragma once

#include <string>
#include <vector>

#include "reference/graft.h"
#include "reference/slots/user_options.h"

namespace benchgate::reference {

class SideBuilder {
 public:
  /// The candidate is built in `folder`. Each reference gets the further `cmake_arguments`.
  SideBuilder(const UserBuild& user, const Path& folder, std::vector<std::string> cmake_arguments,
              measure::Timekeeper& time);

  /// A slot for a reference. `folder` must lie beside the candidate's, and have a name of the same
  /// length.
  [[nodiscard]] Slot slot_in(const Path& folder) const;

  /// Builds the work tree as the candidate, and as the reference the revision that `choose` gives
  /// for that snapshot. Work from the slots' last use is kept where it still holds. Returns notes.
  std::vector<std::string> build(Slot& reference,
                                 const std::function<Revision(const Revision&)>& choose,
                                 const BenchmarkChoice& selection = {});

  [[nodiscard]] const Slot& candidate() const { return candidate_; }

 private:
  void find_project(Slot& reference, const std::string& commit) const;
  void configure(Slot& reference);
  void configure_reference(Slot& reference, const UserOptions& options) const;
  void build_programs(Slot& reference, const BenchmarkChoice& selection);
  void build_candidate();
  void restore_outside_files(const Slot& reference);
  [[nodiscard]] std::vector<std::string> share_the_rest(const Slot& reference) const;

  const UserBuild& user_;
  std::vector<std::string> cmake_arguments_;
  measure::Timekeeper& time_;
  Inputs inputs_;
  Slot candidate_;
};

}  // namespace benchgate::reference
