#pragma once

#include <array>
#include <vector>

#include "replay/trace.h"
#include "replay/value.h"

namespace benchgate::replay {

/// The input, output and blackboard lists, through which one call feeds the next.
class Slots {
 public:
  /// An empty slot is an Error.
  SharedValue load(const SlotAccess& access);
  void store(const SlotAccess& access, SharedValue value);
  /// Gives each slot a copy of its value, which calls made earlier can't overwrite.
  void detach();

  /// An empty slot is null.
  [[nodiscard]] const std::vector<SharedValue>& outputs() const;

 private:
  std::array<std::vector<SharedValue>, 3> lists_;
};

}  // namespace benchgate::replay
