// What the steps of a slot's build have used and made, which tells whether it can be built further.
#pragma once

#include <map>
#include <string>

#include "os/file_watch.h"
#include "reference/side.h"

namespace benchgate::reference {

class BuildRecord {
 public:
  /// Reads the slot's record, and removes it, so that a build which is killed leaves none. Absent
  /// if there is none.
  static std::optional<BuildRecord> take(const Side& slot);

  /// Text that tells how the slot was configured. Empty if the slot must be started afresh.
  std::string recipe;
  /// A hash of the variables that it was configured with.
  std::string environment;
  /// The tree's `Exported::content`, if a step could not be traced and so may have read any file.
  /// Otherwise empty.
  std::string untraced_content;
  os::UsedFiles used;
  /// The files and folders that the build added to the slot.
  Paths made;
  /// The hash of each file that the build wrote outside the slot.
  std::map<Path, std::string> written_outside;

  /// Whether every step would find what it found then. Only what compilers read may have changed,
  /// since the build tool sees to that.
  [[nodiscard]] bool still_holds() const;
  /// Any later change to a `watched` file voids the record, even if only a compiler read it.
  void store(const Side& slot, const Paths& watched) const;

 private:
  /// How each path looked when the record was stored.
  std::map<Path, std::string> looks_;
};

/// The real paths of the files that the build of a side wrote outside its slot.
Paths written_outside(const Side& side);

/// Whether the real path lies where programs keep what they can make again.
bool is_in_cache_folder(const Path& path);

}  // namespace benchgate::reference
