#include <unistd.h>

#include <cstdio>

int main(int argc, char** /*argv*/) {
  if (argc > 1) usleep(20'000);
  std::printf("%d\n", (100 + EXTRA) * (1 + DOUBLE));
}
