// With SLOW, everything that can be counted here grows.
#include <cstdio>
#include <cstdlib>

#include "slow.h"

#define TEN_TIMES(text) text text text text text text text text text text

void* volatile block;

namespace {

[[gnu::always_inline]] inline void churn() {
  for (int i = 0; i < (SLOW != 0 ? 5000 : 10); ++i) {
    block = std::malloc(1000);
    std::free(block);
  }
}

}  // namespace

void grow() {
  block = std::malloc(SLOW != 0 ? 900'000 : 1000);
#if SLOW
  TEN_TIMES(TEN_TIMES(TEN_TIMES(block = nullptr;)))
  std::puts(TEN_TIMES(TEN_TIMES(TEN_TIMES("text"))));
#endif
}

int main() {
  churn();
  grow();
}
