// Declares the candidate's targets in the reference. cmake/module/Describe.cmake has written down
// how the candidate declares them, and cmake/module/Graft.cmake reads the script that is made here.
#pragma once

#include <string>
#include <vector>

#include "reference/slots/slot.h"

namespace benchgate::reference {

/// The `CodeModel::Target::group` of the targets that are declared so.
inline constexpr const char* grafted_group = "benchgate-grafted";

struct Graft {
  /// Its name in the candidate, and in the reference, which may have one of its own by the first.
  std::string target;
  std::string name;
  /// The folder that stands for the top of the work tree while it is compiled.
  Path view;
};

/// Configures the reference with these, and with whatever they link that it lacks, unless it is so
/// already. Gives the first error, if that fails.
std::string declare_grafts(Slot& reference, const Slot& candidate,
                           const std::vector<Graft>& grafts);

}  // namespace benchgate::reference
