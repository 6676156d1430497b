#include <benchgate/replay.h>

#include <chrono>
#include <cstdlib>
#include <thread>

BENCHGATE_EXPORT void nap() {
  if (std::getenv("CRASH") != nullptr) std::abort();
  if (std::getenv("HANG") != nullptr) std::this_thread::sleep_for(std::chrono::hours(1));
  std::this_thread::sleep_for(std::chrono::milliseconds(5));
}

BENCHGATE_EXPORT void scale(const benchgate_buffer* in, float factor, benchgate_buffer* out) {
  for (int64_t i = 0; i < out->count; ++i) {
    static_cast<float*>(out->data)[i] = static_cast<float*>(in->data)[i] * factor;
  }
  std::this_thread::sleep_for(std::chrono::microseconds(5000));
}
