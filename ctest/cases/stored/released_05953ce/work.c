#include <stdlib.h>

static const long steps = 3000000;
static volatile long sink;

__attribute__((noinline)) static void add_up(void) {
  for (long step = 0; step < steps; ++step) sink += step;
}

int main(void) {
  void* volatile block = malloc(100);
  free(block);
  add_up();
  return 0;
}
