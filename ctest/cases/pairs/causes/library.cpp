void spin_in_library(long steps) {
  for (volatile long i = 0; i < steps; i = i + 1) continue;
}
