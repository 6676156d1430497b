// Counts the heap allocations of one run of a program, with those of its threads and children.
#pragma once

#include <string>
#include <vector>

#include "model/command.h"
#include "os/descriptor.h"
#include "os/stack_samples.h"

namespace benchgate::os {

struct HeapUse {
  double allocations = 0;
  double bytes = 0;
  double peak_bytes = 0;
  /// Unless it is empty, it says which file may also hand out memory that no count sees.
  std::string possible_allocator;
};

class HeapWatch {
 public:
  /// Where this is false, making a HeapWatch is an Error.
  static bool is_available();

  /// With what the run is `expected` to allocate, it also takes some thousands of stacks.
  explicit HeapWatch(const HeapUse& expected = {});

  /// The command, with the counting library preloaded. It must be run once.
  [[nodiscard]] Command watching(Command command) const;

  // These are for after the run.
  /// An Error that says why, if a program's allocations don't reach the library. That may also be
  /// why the run failed.
  void require_no_obstacle() const;
  /// An Error that says why, if any program that the run started has gone uncounted.
  [[nodiscard]] HeapUse use() const;
  [[nodiscard]] std::vector<StackSample> stacks() const;

 private:
  Descriptor library_;
  Descriptor tally_;
  Descriptor stacks_;
};

}  // namespace benchgate::os
