#include <benchgate/replay.h>

#include <chrono>
#include <csignal>
#include <cstdio>
#include <cstdlib>
#include <stdexcept>
#include <thread>
#include <vector>

#ifndef OPERATOR
#define OPERATOR *
#endif

static float* floats(const benchgate_buffer* buffer) { return static_cast<float*>(buffer->data); }

BENCHGATE_EXPORT void product(const benchgate_buffer* a, const benchgate_buffer* b,
                              benchgate_buffer* out) {
  for (int64_t i = 0; i < out->count; ++i) floats(out)[i] = floats(a)[i] OPERATOR floats(b)[i];
}

BENCHGATE_EXPORT double total(const benchgate_buffer* in) {
  double sum = 0;
  for (int64_t i = 0; i < in->count; ++i) sum += floats(in)[i];
  return sum;
}

BENCHGATE_EXPORT void total_results(const benchgate_buffer*, benchgate_buffer* results) {
  results[0].element_type = BENCHGATE_F64;
  results[0].rank = BENCHGATE_VALUE;
}

BENCHGATE_EXPORT double halve(double number) { return number / 2; }

BENCHGATE_EXPORT int32_t calls_so_far() {
  static int32_t calls = 0;
  return ++calls;
}

BENCHGATE_EXPORT void say(int8_t letter) { std::putchar(letter); }

BENCHGATE_EXPORT void nap(int32_t milliseconds) {
  std::this_thread::sleep_for(std::chrono::milliseconds(milliseconds));
}

BENCHGATE_EXPORT void hoard(int32_t mebibytes) {
  static std::vector<char> memory;
  memory.assign(static_cast<std::size_t>(mebibytes) << 20, 1);
}

BENCHGATE_EXPORT void crash_later() {
  if (calls_so_far() > 1) std::raise(SIGSEGV);
}

BENCHGATE_EXPORT void quit() { std::exit(0); }

BENCHGATE_EXPORT void object() { throw std::runtime_error("no device"); }
