#pragma once

#include <cstddef>
#include <utility>

#include "os/preload/heap_tally.h"

namespace benchgate::os {

/// The runner's tally, or a private one in a process that can't reach it.
[[gnu::visibility("hidden")]] HeapTally& tally();

/// While it lives, nothing that this thread does is the program's: it is ours, or its allocator's.
class [[gnu::visibility("hidden")]] OwnWork {
 public:
  OwnWork() : was_going_on_(std::exchange(is_going_on, true)) {}
  OwnWork(const OwnWork&) = delete;
  ~OwnWork() { is_going_on = was_going_on_; }

  [[gnu::tls_model("initial-exec")]] static inline thread_local bool is_going_on = false;

 private:
  bool was_going_on_;
};

/// Whether it hands out memory without calling the functions that we count.
[[gnu::visibility("hidden")]] bool passes_us_by(void* (*allocate)(std::size_t, std::size_t));

}  // namespace benchgate::os
