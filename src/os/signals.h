// Waiting for children without losing an interrupt.
#pragma once

#include <csignal>
#include <span>

#include "model/unit.h"

namespace benchgate::os {

/// Blocks interrupts while it lives, so that none ends the runner before its children.
class HeldSignals {
 public:
  HeldSignals();
  HeldSignals(const HeldSignals&) = delete;
  ~HeldSignals();

  /// Sleeps until a child has ended since the last call, one of the pipes can be read, or the time
  /// has passed. It may return earlier. A request to end is thrown as `Interrupted`.
  void wait(std::span<const int> pipes, Milliseconds longest) const;

 private:
  sigset_t previous_{};
  sigset_t while_asleep_{};
};

}  // namespace benchgate::os
