/* Usage: bare_call add|first SECONDS. Prints the milliseconds that one ffi_call takes. */
#include <benchgate/replay.h>
#include <ffi.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>

int32_t add(int32_t a, int32_t b);
void first(const benchgate_buffer* a, const benchgate_buffer* b, benchgate_buffer* out);

static double now(void) {
  struct timespec time;
  clock_gettime(CLOCK_MONOTONIC, &time);
  return (double)time.tv_sec + (double)time.tv_nsec / 1e9;
}

static int report(void (*function)(void), ffi_type* returns, unsigned count, ffi_type** types,
                  void** values, double seconds) {
  enum { batch = 50000 };
  ffi_cif interface;
  if (ffi_prep_cif(&interface, FFI_DEFAULT_ABI, count, returns, types) != FFI_OK) return 1;
  ffi_arg result = 0;
  double calls = 0;
  const double start = now();
  for (; now() - start < seconds; calls += batch) {
    for (int i = 0; i < batch; ++i) ffi_call(&interface, function, &result, values);
  }
  printf("%g\n", (now() - start) * 1e3 / calls);
  return 0;
}

int main(int argc, char** argv) {
  if (argc != 3) return 2;
  const double seconds = strtod(argv[2], NULL);
  if (strcmp(argv[1], "add") == 0) {
    int32_t a = 2, b = 3;
    return report(FFI_FN(add), &ffi_type_sint32, 2,
                  (ffi_type*[]){&ffi_type_sint32, &ffi_type_sint32}, (void*[]){&a, &b}, seconds);
  }
  float numbers[] = {2, 3, 0};
  benchgate_buffer buffers[] = {{.data = numbers}, {.data = numbers + 1}, {.data = numbers + 2}};
  benchgate_buffer* pointers[] = {buffers, buffers + 1, buffers + 2};
  return report(FFI_FN(first), &ffi_type_void, 3,
                (ffi_type*[]){&ffi_type_pointer, &ffi_type_pointer, &ffi_type_pointer},
                (void*[]){pointers, pointers + 1, pointers + 2}, seconds);
}
