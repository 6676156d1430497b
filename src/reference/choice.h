// Which version the reference is.
#pragma once

#include <optional>
#include <string>

#include "reference/slots/export.h"

namespace benchgate::reference {

/// Values of BENCHGATE_AGAINST that can be no ref. They mean the work tree as it is, and as it was
/// when last measured in another state.
inline constexpr std::string_view this_work_tree = ":work-tree";
inline constexpr std::string_view previous_work_tree = ":previous";

/// The BENCHGATE_AGAINST for a user who names none: the work tree if the reference is to be built
/// in another way, and otherwise the natural base. Absent if the repository can't tell one.
std::optional<std::string> default_against(const std::string& folder, bool has_arguments);

class ReferenceChoice {
 public:
  /// A ref that is not there is an Error.
  ReferenceChoice(const Project& project, const std::string& against);

  /// For reports. It is final once `beside` has been called.
  std::string label;

  [[nodiscard]] Revision beside(const Revision& candidate);
  /// Notes the snapshot that is about to be measured.
  void remember(const Revision& candidate) const;

 private:
  [[nodiscard]] std::optional<Revision> last_other_than(const Revision& candidate) const;

  std::string against_;
  std::string commit_;
  /// The file that holds the last two states that were measured.
  Path memory_;
};

}  // namespace benchgate::reference
