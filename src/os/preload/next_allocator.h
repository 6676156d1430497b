// The allocator that the program would use without this library: the C library's, or one such as
// jemalloc.
#pragma once

#include <dlfcn.h>

#include <cstddef>

#pragma GCC visibility push(hidden)
namespace benchgate::os {

/// Finds the function that this library's function of the same name stands in for.
template <typename Function>
void find_next(Function*& function, const char* name) {
  function = reinterpret_cast<Function*>(::dlsym(RTLD_NEXT, name));
}

/// A function is null while it is being looked up, which may itself allocate.
struct NextAllocator {
  void (*free)(void*);
  void* (*malloc)(std::size_t);
  void* (*calloc)(std::size_t, std::size_t);
  void* (*realloc)(void*, std::size_t);
  void* (*memalign)(std::size_t, std::size_t);
  void* (*aligned_alloc)(std::size_t, std::size_t);
  int (*posix_memalign)(void**, std::size_t, std::size_t);
  void* (*valloc)(std::size_t);
  void* (*pvalloc)(std::size_t);
  /// Null if this allocator has none, since another's would misread its blocks.
  std::size_t (*usable_size)(void*);
};

const NextAllocator& next_allocator();

/// Whether the address lies in that allocator's library.
bool is_in_next_allocator(const void* address);

/// Looks up the next `new` and `delete`. A later look-up would erase the program's `dlerror`.
void find_next_operators();

}  // namespace benchgate::os
#pragma GCC visibility pop
