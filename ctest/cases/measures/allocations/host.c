// `host PLUG-IN N [deep]` finds the plug-in by its own search path, and calls it N times.
#define _GNU_SOURCE  // NOLINT(bugprone-reserved-identifier): it is glibc's own switch.
#include <dlfcn.h>
#include <stdlib.h>

int main(int count, char** words) {
  void* const plug_in = dlopen(words[1], RTLD_NOW | (count > 3 ? RTLD_DEEPBIND : 0));
  if (plug_in == NULL) return 1;
  void (*const work)(void) = (void (*)(void))dlsym(plug_in, "work");
  for (long left = atol(words[2]); left > 0; --left) work();
  return 0;
}
