#include <stddef.h>

#include "slow.h"

static volatile long searched;
static char pool[1 << 16];

__attribute__((noinline)) void* pool_alloc(size_t size) {
  for (long step = 0; step < FACTOR * 2000L; ++step) searched += (long)size;
  return pool;
}

void* malloc(size_t size) __attribute__((alias("pool_alloc")));

int main(void) {
  for (int round = 0; round < 2000; ++round) searched += malloc(1) == NULL;
}
