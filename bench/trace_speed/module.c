/* As little work as a call can do, so that the cost of making the call is all that shows. */
#include <benchgate/replay.h>

BENCHGATE_EXPORT int32_t add(int32_t a, int32_t b) { return a + b; }

BENCHGATE_EXPORT void first(const benchgate_buffer* a, const benchgate_buffer* b,
                            benchgate_buffer* out) {
  *(float*)out->data = *(const float*)a->data * *(const float*)b->data;
}
