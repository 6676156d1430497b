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
  /// The target's name in the candidate, and its name in the reference. They differ because the
  /// reference may have a target of the first name.
  std::string target;
  std::string name;
  /// The folder that stands for the top of the work tree while it is compiled.
  Path view;
};

/// Configures the reference with these grafts, and with the libraries that they link and it lacks.
/// Does nothing if it has them already. Returns the first error, if any.
std::string declare_grafts(Slot& reference, const Slot& candidate,
                           const std::vector<Graft>& grafts);

}  // namespace benchgate::reference
