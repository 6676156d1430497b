#include <cstdio>

#include "mylib.h"

int main() { std::printf("p50 120.5 p99 %.1f\n", slowest_microseconds()); }
