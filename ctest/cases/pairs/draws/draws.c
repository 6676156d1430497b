// Adds what it drew at random to the file that its first argument names.
#include <stdio.h>
#include <stdlib.h>

int main(int argc, char** argv) {
  FILE* const log = argc > 1 ? fopen(argv[1], "a") : NULL;
  if (log == NULL) return 1;
  const char* const seed = getenv("PYTHONHASHSEED");
  fprintf(log, "%p %p %s\n", (void*)&log, (void*)stdout, seed == NULL ? "none" : seed);
  return fclose(log);
}
