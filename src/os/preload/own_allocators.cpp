#include "os/preload/own_allocators.h"

#include <fcntl.h>
#include <link.h>
#include <sys/mman.h>
#include <sys/stat.h>
#include <unistd.h>

#include <algorithm>
#include <cerrno>
#include <span>
#include <string_view>

#include "os/preload/heap_counter.h"
#include "os/preload/next_allocator.h"

namespace benchgate::os {
namespace {

using Obstacle = HeapTally::Obstacle;

/// Zeroed data of this size could be an allocator's pool.
constexpr std::size_t least_pool_bytes = 64 << 10;

bool is_allocator(std::string_view symbol) {
  // The forms of `new` and `new[]`, with a size of 64 or 32 bits.
  if (symbol.starts_with("_Znw") || symbol.starts_with("_Zna")) {
    symbol.remove_prefix(4);
    return symbol == "m" || symbol == "j" || symbol == "mSt11align_val_t" ||
           symbol == "jSt11align_val_t";
  }
  return symbol == "malloc" || symbol == "calloc" || symbol == "aligned_alloc";
}

/// Whether the symbol is one of an allocator's own entry points. This library can't stand in for
/// them, since a program would then believe that it has that allocator.
bool is_direct_entry(std::string_view symbol) {
  constexpr std::string_view stems[] = {
      "mallocx",  "rallocx",   "mi_malloc", "mi_calloc", "mi_zalloc",     "mi_realloc",   "mi_new",
      "mi_heap_", "tc_malloc", "tc_calloc", "tc_new",    "__libc_malloc", "__libc_calloc"};
  return !symbol.ends_with("_size") &&
         std::ranges::any_of(stems, [&](auto stem) { return symbol.starts_with(stem); });
}

bool is_runtime(const char* path) {
  constexpr std::string_view runtimes[] = {"libc.so",      "libc-2.",   "ld-",         "ld64.so",
                                           "libstdc++.so", "libc++.so", "libc++abi.so"};
  const std::string_view name = name_in(path);
  // A path in /proc is this library, as the runner preloads it.
  return std::string_view(path).starts_with("/proc/") ||
         std::ranges::any_of(runtimes, [&](auto runtime) { return name.starts_with(runtime); });
}

class MappedFile {
 public:
  explicit MappedFile(const char* path) {
    const int file = ::open(path, O_RDONLY | O_CLOEXEC);
    if (file < 0) return;
    struct stat status {};
    const auto size = static_cast<std::size_t>(::fstat(file, &status) == 0 ? status.st_size : 0);
    void* const start = ::mmap(nullptr, size, PROT_READ, MAP_PRIVATE, file, 0);
    if (start != MAP_FAILED) bytes_ = {static_cast<char*>(start), size};
    ::close(file);
  }
  MappedFile(const MappedFile&) = delete;
  ~MappedFile() {
    if (!bytes_.empty()) ::munmap(bytes_.data(), bytes_.size());
  }

  /// Empty unless the file holds all of it.
  template <typename Entry>
  [[nodiscard]] std::span<const Entry> table(std::size_t offset, std::size_t size) const {
    if (offset > bytes_.size() || size > bytes_.size() - offset) return {};
    return {reinterpret_cast<const Entry*>(bytes_.data() + offset), size / sizeof(Entry)};
  }

 private:
  std::span<char> bytes_;
};

/// The program, or one of its libraries.
class LoadedFile {
 public:
  LoadedFile(const char* path, std::uintptr_t base)
      : file_(*path == '\0' ? "/proc/self/exe" : path),
        name_(*path == '\0' ? program_invocation_name : path),
        base_(base) {
    const auto header = file_.table<ElfW(Ehdr)>(0, sizeof(ElfW(Ehdr)));
    if (header.empty()) return;
    sections_ = file_.table<Section>(header[0].e_shoff, header[0].e_shnum * sizeof(Section));
  }

  void examine() const {
    const bool is_stripped = std::ranges::count(sections_, SHT_SYMTAB, &Section::sh_type) == 0;
    const auto is_own_allocator = [&](std::string_view name, const Symbol& symbol) {
      using Allocator = void* (*)(std::size_t, std::size_t);
      return ELF64_ST_TYPE(symbol.st_info) == STT_FUNC && symbol.st_shndx != SHN_UNDEF &&
             is_allocator(name) &&
             // NOLINTNEXTLINE(performance-no-int-to-ptr): a symbol's address is a number.
             passes_us_by(reinterpret_cast<Allocator>(base_ + symbol.st_value));
    };
    const auto is_pool = [](const Section& section) {
      return section.sh_type == SHT_NOBITS && section.sh_size >= least_pool_bytes;
    };
    if (any_symbol(is_stripped ? SHT_DYNSYM : SHT_SYMTAB, is_own_allocator)) {
      tally().obstacle.note(Obstacle::own_allocator, name_);
    } else if (imports(is_direct_entry)) {
      tally().obstacle.note(Obstacle::direct_calls, name_);
    } else if (is_stripped && std::ranges::any_of(sections_, is_pool)) {
      note_own_memory(Obstacle::stripped_pool);
    }
  }

  /// Notes that the file has memory of its own. That is an obstacle if the file never calls malloc,
  /// since none of its allocations would be seen. Otherwise it is only a doubt.
  void note_own_memory(Obstacle kind) const {
    const auto reaches_us = [](std::string_view name) {
      return is_allocator(name) || name == "realloc" || name == "posix_memalign";
    };
    (sections_.empty() || imports(reaches_us) ? tally().doubt : tally().obstacle).note(kind, name_);
  }

 private:
  using Section = ElfW(Shdr);
  using Symbol = ElfW(Sym);

  template <typename Test>
  [[nodiscard]] bool any_symbol(unsigned table_type, Test test) const {
    const auto table = std::ranges::find(sections_, table_type, &Section::sh_type);
    if (table == sections_.end() || table->sh_link >= sections_.size()) return false;
    const Section& of_names = sections_[table->sh_link];
    const auto names = file_.table<char>(of_names.sh_offset, of_names.sh_size);
    if (names.empty() || names.back() != '\0') return false;
    return std::ranges::any_of(
        file_.table<Symbol>(table->sh_offset, table->sh_size), [&](const Symbol& symbol) {
          return symbol.st_name < names.size() && test(&names[symbol.st_name], symbol);
        });
  }

  /// A weak import that nothing defines doesn't count: it only tests whether the function is there.
  [[nodiscard]] bool imports(bool (*is_wanted)(std::string_view)) const {
    return any_symbol(SHT_DYNSYM, [&](const char* name, const Symbol& symbol) {
      return symbol.st_shndx == SHN_UNDEF && is_wanted(name) &&
             (ELF64_ST_BIND(symbol.st_info) != STB_WEAK || ::dlsym(RTLD_DEFAULT, name) != nullptr);
    });
  }

  MappedFile file_;
  const char* name_;
  std::uintptr_t base_;
  std::span<const Section> sections_;
};

bool is_watching = false;

const link_map* file_at(const void* address) {
  Dl_info ignored{};
  void* file = nullptr;
  return ::dladdr1(address, &ignored, &file, RTLD_DL_LINKMAP) == 0
             ? nullptr
             : static_cast<const link_map*>(file);
}

bool may_hide_allocations(const link_map* file) {
  return file != nullptr && !is_runtime(file->l_name) &&
         (next_allocator().usable_size == nullptr || !is_in_next_allocator(file->l_ld));
}

void examine(const link_map* file) {
  if (may_hide_allocations(file)) LoadedFile(file->l_name, file->l_addr).examine();
}

void note_memory_taken_by(const void* caller) {
  // A program may map memory very often, mostly from one place.
  static std::atomic<const void*> latest;
  if (OwnWork::is_going_on || latest.exchange(caller) == caller) return;
  const OwnWork own_work;
  const link_map* const file = file_at(caller);
  if (may_hide_allocations(file))
    LoadedFile(file->l_name, file->l_addr).note_own_memory(Obstacle::mapped_memory);
}

template <typename Offset>
void* map(const char* function, const void* caller, void* start, std::size_t size, int access,
          int flags, int file, Offset offset) {
  static void* (*next)(void*, std::size_t, int, int, int, Offset) = nullptr;
  if (next == nullptr) find_next(next, function);
  if ((flags & (MAP_ANONYMOUS | MAP_SHARED | MAP_STACK)) == MAP_ANONYMOUS &&
      (access & PROT_EXEC) == 0) {
    note_memory_taken_by(caller);
  }
  return next(start, size, access, flags, file, offset);
}

}  // namespace

void watch_for_own_allocators() {
  for (const link_map* file = _r_debug.r_map; file != nullptr; file = file->l_next) examine(file);
  is_watching = true;
}

// NOLINTBEGIN(bugprone-reserved-identifier,readability-identifier-naming,readability-inconsistent-declaration-parameter-name):
// glibc chose these names.
extern "C" {

/// Every library calls this hook for profilers once it is loaded, and before its constructors.
void __gmon_start__() {
  if (!is_watching) return;
  const OwnWork own_work;
  const link_map* const file = file_at(__builtin_return_address(0));
  if (file != _r_debug.r_map) examine(file);
}

/// `dlopen` and `dlmopen` must end in a tail call, since the C library searches by the paths of the
/// file that called it.
void* dlopen(const char* path, int flags) noexcept {
  static void* (*next)(const char*, int) = nullptr;
  if (next == nullptr) find_next(next, "dlopen");
  if (path != nullptr && (flags & RTLD_DEEPBIND) != 0)
    tally().obstacle.note(Obstacle::own_bindings, path);
  return next(path, flags);
}

void* dlmopen(Lmid_t space, const char* path, int flags) noexcept {
  static void* (*next)(Lmid_t, const char*, int) = nullptr;
  if (next == nullptr) find_next(next, "dlmopen");
  if (path != nullptr) tally().obstacle.note(Obstacle::own_bindings, path);
  return next(space, path, flags);
}

void* mmap(void* start, std::size_t size, int access, int flags, int file, off_t offset) noexcept {
  return map("mmap", __builtin_return_address(0), start, size, access, flags, file, offset);
}

void* mmap64(void* start, std::size_t size, int access, int flags, int file,
             off64_t offset) noexcept {
  return map("mmap64", __builtin_return_address(0), start, size, access, flags, file, offset);
}

void* sbrk(std::intptr_t growth) noexcept {
  static void* (*next)(std::intptr_t) = nullptr;
  if (next == nullptr) find_next(next, "sbrk");
  if (growth > 0) note_memory_taken_by(__builtin_return_address(0));
  return next(growth);
}
}
// NOLINTEND(bugprone-reserved-identifier,readability-identifier-naming,readability-inconsistent-declaration-parameter-name)

}  // namespace benchgate::os
