#pragma once

#include <cstdio>
#include <cstdlib>

#include "work.h"

/// Adds one byte to the file that RUNS names.
inline void count_once() {
  const char* const name = std::getenv("RUNS");
  if (std::FILE* const log = name != nullptr ? std::fopen(name, "a") : nullptr) {
    std::fputc('.', log);
    std::fclose(log);
  }
}

/// Each step waits for the last, so that its time doesn't depend on the layout.
inline unsigned long churn(long steps) {
  unsigned long state = 1;
  for (long step = 0; step < steps; ++step)
    state = (state ^ (state >> 7)) * 6364136223846793005 + 1;
  return state;
}
