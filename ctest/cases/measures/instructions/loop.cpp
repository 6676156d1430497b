#include <cstdlib>

[[gnu::noinline]] void hot_function() {
  volatile int sink = 0;
  for (int step = 0; step < STEPS; ++step) sink = step;
  static_cast<void>(sink);
}

int main(int /*argc*/, char** argv) {
  for (long left = std::atol(argv[1]); left > 0; --left) hot_function();
}
