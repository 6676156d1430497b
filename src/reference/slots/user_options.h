// The CMake arguments that give a slot the user's generator, toolchain and options.
#pragma once

#include <string>
#include <vector>

#include "reference/slots/slot.h"

namespace benchgate::reference {

struct UserOptions {
  /// The user's preset. Empty if the slots can't use it; what it sets is then among the `chosen`.
  std::string preset;
  Cache chosen;
  /// The candidate's default for each chosen option that the user didn't type.
  std::map<std::string, std::string> defaults;

  [[nodiscard]] std::vector<std::string> arguments_for(const Slot& slot) const;
};

/// The preset that the user configured with, if the slot has one of that name.
std::string usable_preset(const Slot& slot);

/// CMake's cache doesn't tell a user's choice from a default, and a default must stay as the
/// reference has it. So this configures the candidate's slot: a value that comes out the same there
/// is a default. What the `preset` or a -C script sets counts as a default too. A slot that is
/// configured so already is left as it is.
UserOptions configure_as_user(Slot& candidate, const std::string& preset);

/// An Error if the user's cache still holds a default of the reference's that the candidate has
/// changed. Both sides would have the old one, and the change would pass unmeasured.
void refuse_stale_defaults(const UserOptions& options, Slot& reference);

}  // namespace benchgate::reference
