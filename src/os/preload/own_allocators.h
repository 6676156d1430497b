// Finds the allocators that bypass this library's functions, and notes them in the tally.
#pragma once

namespace benchgate::os {

/// Examines the program and its libraries, and from now on each library that it loads. It reads
/// their symbol tables, since the dynamic linker knows only of what they export.
[[gnu::visibility("hidden")]] void watch_for_own_allocators();

}  // namespace benchgate::os
