// The candidate's files in the place of the reference's, for as long as one benchmark runs. A
// program then finds them however it looks: by a path that is named, relative or compiled in.
#pragma once

#include <vector>

#include "reference/side.h"

namespace benchgate::reference {

class Overlay {
 public:
  /// Each `to` becomes a copy of its `from`, or is removed if `from` is absent. The slot must
  /// outlive this.
  Overlay(const Side& slot, const std::vector<Twins>& files);
  Overlay(const Overlay&) = delete;
  Overlay& operator=(const Overlay&) = delete;
  ~Overlay();

 private:
  const Side& slot_;
};

/// Puts back the slot's own files, with their times, after an Overlay that was killed.
void remove_overlay(const Side& slot);

}  // namespace benchgate::reference
