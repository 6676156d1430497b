// Each repetition of a job makes a known number of allocations.
#include <malloc.h>
#include <sys/wait.h>
#include <unistd.h>

#include <cstdlib>
#include <new>
#include <string_view>
#include <thread>

namespace {

void* volatile kept = nullptr;

void* keep(void* block) {
  kept = block;
  return kept;
}

void drop(void* block) { std::free(keep(block)); }

/// 8 allocations of 1,000 bytes in all.
void every_kind() {
  drop(std::realloc(keep(std::malloc(100)), 200));  // NOLINT(bugprone-suspicious-realloc-usage)
  drop(std::calloc(10, 10));
  drop(std::aligned_alloc(64, 128));
  drop(memalign(64, 100));
  void* block = nullptr;
  if (posix_memalign(&block, 64, 100) == 0) drop(block);
  ::operator delete(keep(::operator new(144)));
  ::operator delete(keep(::operator new(128, std::align_val_t(64))), std::align_val_t(64));
}

}  // namespace

int main(int /*count*/, char** words) {
  const std::string_view job = words[1];
  const auto repeat = [&] {
    for (long left = std::atol(words[2]); left > 0; --left) {
      if (job == "slow" && left > 20) pause();
      if (job == "slow" || (job == "rare" && left % 500 != 0)) continue;
      if (job != "none") every_kind();
    }
  };
  drop(std::malloc(1'000'000));
  if (job == "elsewhere") {
    if (fork() == 0) {
      repeat();
      _exit(0);
    }
    wait(nullptr);
    std::thread(repeat).join();
  }
  repeat();
}
