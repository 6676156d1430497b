/* For libraries whose functions are called from a replayed trace. Nothing needs linking.
 *
 * A call of `module.name` is a call of the C function `name`:
 *
 *   argument   value    by value: int8_t ... int64_t, float, double
 *              null     a null pointer
 *              buffer   const benchgate_buffer*
 *   result     value    the return value when it is the first result, else a pointer to it
 *              buffer   benchgate_buffer*, shaped and allocated already
 *
 * Results follow the arguments. With two buffers in and one out:
 *
 *   BENCHGATE_EXPORT void add(const benchgate_buffer* a, const benchgate_buffer* b,
 *                             benchgate_buffer* sum);
 */
#ifndef BENCHGATE_REPLAY_H
#define BENCHGATE_REPLAY_H

#include <stdint.h>

/* The layout of benchgate_buffer. */
#define BENCHGATE_REPLAY_VERSION 1
#define BENCHGATE_MAX_RANK 8
/* The rank that stands for a plain value in a benchgate_describe function. */
#define BENCHGATE_VALUE (-1)

#ifdef __cplusplus
#define BENCHGATE_EXPORT extern "C" __attribute__((visibility("default")))
#else
#define BENCHGATE_EXPORT __attribute__((visibility("default")))
#endif

enum benchgate_element_type {
  BENCHGATE_NULL,
  BENCHGATE_I8,
  BENCHGATE_I16,
  BENCHGATE_I32,
  BENCHGATE_I64,
  BENCHGATE_U8,
  BENCHGATE_U16,
  BENCHGATE_U32,
  BENCHGATE_U64,
  BENCHGATE_F16,
  BENCHGATE_BF16,
  BENCHGATE_F32,
  BENCHGATE_F64
};

typedef struct benchgate_buffer {
  void* data;           /* dense, row-major, aligned to 64 bytes */
  int64_t count;        /* elements: the product of the shape */
  int32_t element_type; /* a benchgate_element_type */
  int32_t rank;
  int64_t shape[BENCHGATE_MAX_RANK];
} benchgate_buffer;

/* A trace doesn't give the type of a result that goes to a slot. It is taken to be that of the
 * first buffer argument, else that of the first value. For any other, export `<name>_results`
 * of this type, and set each result's element_type, rank and shape. It is never timed. */
typedef void benchgate_describe(const benchgate_buffer* arguments, benchgate_buffer* results);

#endif
