// Stands for glibc/, since only that C library lets a preloaded one see all allocations.

#include "model/error.h"
#include "os/heap_watch.h"

namespace benchgate::os {

bool HeapWatch::is_available() { return false; }
HeapWatch::HeapWatch(const HeapUse& /*expected*/) { fail("counting allocations needs glibc"); }
Command HeapWatch::watching(Command command) const { return command; }
void HeapWatch::require_no_obstacle() const {}
HeapUse HeapWatch::use() const { return {}; }
std::vector<StackSample> HeapWatch::stacks() const { return {}; }

}  // namespace benchgate::os
