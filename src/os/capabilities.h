// What a system may lack. Code above os/ asks here, and does without.
#pragma once

namespace benchgate::os {

struct Capabilities {
  /// For `Sharing::one_core`.
  bool pin_to_core = false;
  /// For `RunOptions::watch_activity`.
  bool watch_threads = false;
  /// For `RunOptions::count_instructions`.
  bool count_instructions = false;
  /// For `HeapWatch`, which needs glibc.
  bool count_allocations = true;
  /// To trace programs and read their linked files: for footprints, layouts, causes, sizes and
  /// valgrind's counts.
  bool look_into_programs = true;
};

/// Found by trying each, since a container or a virtual machine may refuse what Linux offers.
Capabilities capabilities();

}  // namespace benchgate::os
