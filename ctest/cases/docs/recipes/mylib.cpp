#include "mylib.h"

#include <cstdlib>

constexpr bool is_guilty = false;

void work() {
  void* volatile scratch = is_guilty ? std::malloc(100) : nullptr;
  for (volatile int i = 0; i < (is_guilty ? 200'000 : 10'000); i = i + 1) {
  }
  std::free(scratch);
}

double slowest_microseconds() { return is_guilty ? 90'000 : 900; }
