// Preloaded, it gives a child's CPU time in ticks of 10 ms, as some sandboxes do.
#include <sys/resource.h>
#include <sys/syscall.h>
#include <sys/wait.h>
#include <unistd.h>

pid_t wait4(pid_t id, int* status, int flags, struct rusage* usage) {
  const pid_t ended = (pid_t)syscall(SYS_wait4, id, status, flags, usage);
  if (ended > 0 && usage != NULL) {
    usage->ru_utime.tv_usec -= usage->ru_utime.tv_usec % 10000;
    usage->ru_stime.tv_usec -= usage->ru_stime.tv_usec % 10000;
  }
  return ended;
}
