#include <benchgate/replay.h>

#include <algorithm>
#include <numeric>
#include <span>

namespace {

std::span<float> floats(const benchgate_buffer* buffer) {
  return {static_cast<float*>(buffer->data), static_cast<std::size_t>(buffer->count)};
}

}  // namespace

BENCHGATE_EXPORT void matmul(const benchgate_buffer* left, const benchgate_buffer* right,
                             benchgate_buffer* product) {
  const int64_t inner = left->shape[1];
  const int64_t columns = right->shape[1];
  std::ranges::fill(floats(product), 0.0F);
  for (int64_t row = 0; row < left->shape[0]; ++row) {
    const std::span<float> out = floats(product).subspan(row * columns, columns);
    for (int64_t k = 0; k < inner; ++k) {
      const float factor = floats(left)[row * inner + k];
      const std::span<float> in = floats(right).subspan(k * columns, columns);
      for (int64_t column = 0; column < columns; ++column) out[column] += factor * in[column];
    }
  }
}

BENCHGATE_EXPORT void matmul_results(const benchgate_buffer* arguments, benchgate_buffer* results) {
  results[0].shape[1] = arguments[1].shape[1];
}

BENCHGATE_EXPORT void relu(const benchgate_buffer* in, benchgate_buffer* out) {
  std::ranges::transform(floats(in), floats(out).begin(), [](float x) { return std::max(x, 0.F); });
}

BENCHGATE_EXPORT double sum(const benchgate_buffer* in) {
  return std::accumulate(floats(in).begin(), floats(in).end(), 0.0);
}
