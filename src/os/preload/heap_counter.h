// What the files of the preloaded counting library share.
#pragma once

#include <cstddef>
#include <utility>

#include "os/preload/heap_tally.h"

namespace benchgate::os {

/// The runner's tally, or a private one in a process that can't reach it.
[[gnu::visibility("hidden")]] HeapTally& tally();

/// While one lives, this thread's allocations are not counted. They are this library's or the
/// allocator's, and not the program's.
class [[gnu::visibility("hidden")]] OwnWork {
 public:
  OwnWork() : was_going_on_(std::exchange(is_going_on, true)) {}
  OwnWork(const OwnWork&) = delete;
  ~OwnWork() { is_going_on = was_going_on_; }

  [[gnu::tls_model("initial-exec")]] static inline thread_local bool is_going_on = false;

 private:
  bool was_going_on_;
};

/// Whether `allocate` hands out memory without calling the functions that this library counts.
[[gnu::visibility("hidden")]] bool passes_us_by(void* (*allocate)(std::size_t, std::size_t));

}  // namespace benchgate::os
