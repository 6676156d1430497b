// The folder in which one side is built and run. What is in it equals a clean build of its tree: it
// is built incrementally only where its record shows that to be safe, and otherwise afresh.
#pragma once

#include <map>
#include <optional>
#include <string>
#include <vector>

#include "measure/executor.h"
#include "reference/slots/build_record.h"
#include "reference/slots/export.h"
#include "reference/slots/inputs.h"
#include "reference/tools/cmake.h"
#include "reference/tools/code_model.h"

namespace benchgate::reference {

/// Call the member functions in the order in which they are declared.
class Slot : public Side {
 public:
  /// `script` names the module's script that CMake reads after each project().
  Slot(const UserBuild& its_user, const Inputs& inputs, const Path& folder, std::string script,
       measure::Timekeeper& time);

  const UserBuild& user;
  Exported exported;
  BuildRecord record;
  CodeModel model;
  /// The inputs for which there is no room.
  Paths too_large;
  /// Whether CMake has run in it since it was checked out.
  bool has_run = false;
  Milliseconds time_building{0};

  /// Checks out the revision, or with none a snapshot of the work tree.
  void check_out(std::optional<Revision> revision);
  /// For a commit whose project lies in another folder. `with_its_files` if those moved with it.
  void move_source(const Path& folder, bool with_its_files);
  /// Clears away what runs have left, takes the inputs, and drops a recipe that no longer holds.
  void furnish(const Inputs& inputs);

  /// An option's value with this slot's own paths. Only an input that it lacks stays as it is.
  [[nodiscard]] std::string own_value(const std::string& name, const CacheEntry& entry) const;
  /// Removes all that was built, but for the `spared` folders.
  void clear(const Paths& spared = {});
  /// Starts afresh. The caller records a recipe if the result is one to keep.
  Step configure(std::vector<std::string> arguments);
  /// Configures it again as it is, for the sake of a script that has changed.
  Step regenerate();
  Step build_targets(const std::vector<std::string>& names);

  /// The value for `Sides::programs`.
  [[nodiscard]] std::map<std::string, Paths> programs() const;

  /// Stores its record. A slot without one, as after an interrupt, is cleared at its next use.
  void finish();

 private:
  void map_paths(const Path& twin_of_source);
  void export_files();
  void sweep(const Paths& kept);
  [[nodiscard]] Paths contents() const;
  [[nodiscard]] bool is_shared(const Path& path) const;
  [[nodiscard]] bool has_own(const Path& path, const Path& twin) const;
  [[nodiscard]] std::map<Path, std::string> downloads() const;
  void read_configuration();
  [[nodiscard]] std::vector<std::string> environment() const;
  Step run(Phase phase, std::vector<std::string> arguments);
  void note_outside_write(const Path& file);
  [[nodiscard]] Paths unlisted_reads() const;

  std::string script_;
  measure::Timekeeper& time_;
  std::optional<Revision> revision_;
  std::optional<Revision> snapshot_;
  Inputs inputs_;
  /// The input behind each path that is shared.
  std::map<Path, Path> shared_;
};

/// The path of ccache, if it is installed.
std::optional<std::string> find_ccache();

/// The value for `BuildRecord::environment`, from this process's variables.
std::string environment_hash();

}  // namespace benchgate::reference
