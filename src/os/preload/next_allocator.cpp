#include "os/preload/next_allocator.h"

#include <malloc.h>

#include <cstdio>
#include <cstdlib>
#include <new>
#include <tuple>
#include <type_traits>
#include <utility>

#include "os/preload/heap_counter.h"

namespace benchgate::os {
namespace {

// The C++ runtime's `new` calls malloc, where it is counted. The `new` of an allocator such as
// jemalloc doesn't, so this library's `new` calls malloc in its place.

enum Operator { new_one, new_array, delete_one, delete_array };
enum Parameter : unsigned { sized = 1, aligned = 2, nothrow = 4 };

struct NextOperator {
  /// Null in a C program, whose plug-ins may still be C++.
  void* address;
  bool is_replaced;
};
/// By the operator, and by its parameters.
NextOperator next_operators[4][8];

template <typename Type, typename... Types>
constexpr bool is_among = (std::is_same_v<Type, Types> || ...);

template <typename... Types>
const NextOperator& next_operator(Operator which) {
  find_next_operators();
  return next_operators[which][(is_among<std::size_t, Types...> ? sized : 0U) |
                               (is_among<std::align_val_t, Types...> ? aligned : 0U) |
                               (is_among<const std::nothrow_t*, Types...> ? nothrow : 0U)];
}

[[noreturn]] void throw_bad_alloc() {
  void* const runtime = ::dlopen("libstdc++.so.6", RTLD_LAZY | RTLD_NOLOAD);
  if (void* const thrower = ::dlsym(runtime, "_ZSt17__throw_bad_allocv")) {
    reinterpret_cast<void (*)()>(thrower)();
  }
  std::abort();
}

template <typename... Rest>
void* allocate(Operator which, std::size_t size, Rest... rest) {
  const NextOperator& next = next_operator<std::size_t, Rest...>(which);
  if (next.is_replaced) {
    void* block = nullptr;
    if constexpr (is_among<std::align_val_t, Rest...>) {
      block = ::memalign(static_cast<std::size_t>(std::get<0>(std::tuple(rest...))), size);
    } else {
      block = std::malloc(size);
    }
    if (block != nullptr) return block;
  }
  if (next.address != nullptr) {
    return reinterpret_cast<void* (*)(std::size_t, Rest...)>(next.address)(size, rest...);
  }
  if (!is_among<const std::nothrow_t*, Rest...>) throw_bad_alloc();
  return nullptr;
}

template <typename... Rest>
void release(Operator which, void* block, Rest... rest) {
  const NextOperator& next = next_operator<Rest...>(which);
  if (next.is_replaced) return std::free(block);
  reinterpret_cast<void (*)(void*, Rest...)>(next.address)(block, rest...);
}

const void* file_holding(const void* address) {
  Dl_info found{};
  ::dladdr(address, &found);
  return found.dli_fbase;
}

}  // namespace

/// The first call comes before there is a second thread.
const NextAllocator& next_allocator() {
  static NextAllocator next;
  static bool is_found = false;
  if (is_found) return next;
  is_found = true;
  find_next(next.free, "free");
  find_next(next.malloc, "malloc");
  find_next(next.calloc, "calloc");
  find_next(next.realloc, "realloc");
  find_next(next.memalign, "memalign");
  find_next(next.aligned_alloc, "aligned_alloc");
  find_next(next.posix_memalign, "posix_memalign");
  find_next(next.valloc, "valloc");
  find_next(next.pvalloc, "pvalloc");
  if (is_in_next_allocator(::dlsym(RTLD_NEXT, "malloc_usable_size"))) {
    find_next(next.usable_size, "malloc_usable_size");
  }
  return next;
}

bool is_in_next_allocator(const void* address) {
  return file_holding(address) == file_holding(reinterpret_cast<void*>(next_allocator().malloc));
}

void find_next_operators() {
  static bool are_found = false;
  if (are_found) return;
  const OwnWork own_work;
  constexpr const char* stems[] = {"_Znw", "_Zna", "_ZdlPv", "_ZdaPv"};
  constexpr const char* size_type = std::is_same_v<std::size_t, unsigned> ? "j" : "m";
  for (const Operator which : {new_one, new_array, delete_one, delete_array}) {
    for (unsigned parameters = 0; parameters < 8; ++parameters) {
      const auto with = [&](Parameter one, const char* type) {
        return (parameters & one) != 0 ? type : "";
      };
      char name[64];
      std::snprintf(name, sizeof name, "%s%s%s%s", stems[which], with(sized, size_type),
                    with(aligned, "St11align_val_t"), with(nothrow, "RKSt9nothrow_t"));
      void* const address = ::dlsym(RTLD_NEXT, name);
      next_operators[which][parameters] = {address,
                                           address == nullptr || is_in_next_allocator(address)};
    }
  }
  // A look-up that succeeds takes away the error of one that failed.
  static_cast<void>(::dlsym(RTLD_NEXT, "free"));
  are_found = true;
}

}  // namespace benchgate::os

using benchgate::os::allocate;
using benchgate::os::release;
using enum benchgate::os::Operator;

void* operator new(std::size_t size) { return allocate(new_one, size); }
void* operator new(std::size_t size, const std::nothrow_t& tag) noexcept {
  return allocate(new_one, size, &tag);
}
void* operator new(std::size_t size, std::align_val_t alignment) {
  return allocate(new_one, size, alignment);
}
void* operator new(std::size_t size, std::align_val_t alignment,
                   const std::nothrow_t& tag) noexcept {
  return allocate(new_one, size, alignment, &tag);
}
void* operator new[](std::size_t size) { return allocate(new_array, size); }
void* operator new[](std::size_t size, const std::nothrow_t& tag) noexcept {
  return allocate(new_array, size, &tag);
}
void* operator new[](std::size_t size, std::align_val_t alignment) {
  return allocate(new_array, size, alignment);
}
void* operator new[](std::size_t size, std::align_val_t alignment,
                     const std::nothrow_t& tag) noexcept {
  return allocate(new_array, size, alignment, &tag);
}
void operator delete(void* block) noexcept { release(delete_one, block); }
void operator delete(void* block, std::size_t size) noexcept { release(delete_one, block, size); }
void operator delete(void* block, const std::nothrow_t& tag) noexcept {
  release(delete_one, block, &tag);
}
void operator delete(void* block, std::align_val_t alignment) noexcept {
  release(delete_one, block, alignment);
}
void operator delete(void* block, std::size_t size, std::align_val_t alignment) noexcept {
  release(delete_one, block, size, alignment);
}
void operator delete(void* block, std::align_val_t alignment, const std::nothrow_t& tag) noexcept {
  release(delete_one, block, alignment, &tag);
}
void operator delete[](void* block) noexcept { release(delete_array, block); }
void operator delete[](void* block, std::size_t size) noexcept {
  release(delete_array, block, size);
}
void operator delete[](void* block, const std::nothrow_t& tag) noexcept {
  release(delete_array, block, &tag);
}
void operator delete[](void* block, std::align_val_t alignment) noexcept {
  release(delete_array, block, alignment);
}
void operator delete[](void* block, std::size_t size, std::align_val_t alignment) noexcept {
  release(delete_array, block, size, alignment);
}
void operator delete[](void* block, std::align_val_t alignment,
                       const std::nothrow_t& tag) noexcept {
  release(delete_array, block, alignment, &tag);
}
