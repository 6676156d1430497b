// A view of a build in which some files are others. All the rest are links to the build's own, so a
// program finds its libraries and its data where it always does, and the build stays untouched.
#pragma once

#include <string>

#include "model/source.h"
#include "model/spec.h"
#include "reference/paths.h"

namespace benchgate::reference {

class BuildView {
 public:
  /// `replaced` holds real paths. The caller puts a file at the `place_of` each.
  BuildView(Path folder, const Project& project, Paths replaced);

  [[nodiscard]] Path place_of(const Path& file) const { return rebased(file, "/", folder_); }

  /// At first only the replaced files' own paths lead into the view. From now on their folders'
  /// paths do too, such as a working directory, and so do those in the scripts among `opened`.
  void take_in_folders(const Paths& opened);

  /// The source with those paths.
  [[nodiscard]] Source of(Source source) const;

 private:
  void mirror_folders_of(const Path& file);
  [[nodiscard]] bool leads_into_view(const Path& twin) const;
  [[nodiscard]] Command of(Command command) const;
  [[nodiscard]] MoveRule rule() const;

  Path folder_;
  Paths replaced_;
  /// The outermost folder to mirror. It holds the sources too, so that `../data` still works.
  Path top_;
  PathMap paths_;
  Paths mirrored_;
  bool takes_folders_ = false;
};

}  // namespace benchgate::reference
