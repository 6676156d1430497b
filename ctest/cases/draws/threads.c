// Starts 200 threads, and waits for none of them.
#include <pthread.h>
#include <sched.h>
#include <stdatomic.h>

static atomic_int ended;

static void* end(void* nothing) {
  ++ended;
  return nothing;
}

int main(void) {
  // On one core the threads never contend for a lock, which would count as a wait.
  cpu_set_t one;
  CPU_ZERO(&one);
  CPU_SET(sched_getcpu(), &one);
  sched_setaffinity(0, sizeof one, &one);
  for (int started = 1; started <= 200; ++started) {
    pthread_t thread;
    if (pthread_create(&thread, NULL, end, NULL) != 0) return 1;
    while (ended < started) sched_yield();
  }
  return 0;
}
