// Starts 200 threads, none of which ever waits.
#include <pthread.h>
#include <sched.h>

static void* spin(void* nothing) {
  while (sched_yield() == 0) {
  }
  return nothing;
}

int main(void) {
  // On one core the threads never contend for a lock, which would count as a wait.
  cpu_set_t one;
  CPU_ZERO(&one);
  CPU_SET(sched_getcpu(), &one);
  sched_setaffinity(0, sizeof one, &one);
  for (int started = 0; started < 200; ++started) {
    pthread_t thread;
    if (pthread_create(&thread, NULL, spin, NULL) != 0) return 1;
  }
  return 0;
}
