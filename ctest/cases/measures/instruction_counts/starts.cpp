// `starts WAY` does some work, and then something that makes its instructions hard to count.
#include <sys/syscall.h>
#include <sys/wait.h>
#include <unistd.h>

#include <csignal>
#include <cstdlib>
#include <string_view>

namespace {

[[gnu::noinline]] void work() {
  volatile int sink = 0;
  for (int step = 0; step < 8'000'000; ++step) sink = step;
  static_cast<void>(sink);
}

}  // namespace

int main(int /*count*/, char** words) {
  const std::string_view way = words[1];
  work();
  if (way == "system") return std::system("true");
  if (way == "fork" && fork() == 0) _exit(0);
  if (way == "bare-fork" && syscall(SYS_clone, SIGCHLD, 0, 0, 0, 0) == 0) _exit(0);
  const bool is_child = way == "fork-work-exec" && fork() == 0;
  if (is_child) work();
  if (is_child || way == "exec") execl(words[0], words[0], "none", nullptr);
  if (way == "kill") {
    const pid_t child = fork();
    if (child == 0) raise(SIGSTOP);
    waitpid(child, nullptr, WUNTRACED);
    kill(child, SIGKILL);
  }
#ifdef __x86_64__
  if (way == "avx512") asm volatile("vpxord %zmm0, %zmm0, %zmm0");
  // Valgrind joins two branches to one place, as those of `a && b`, and runs what lies between.
  if (way == "skip") {
    asm volatile(
        "mov $1000000, %%ecx; xor %%eax, %%eax\n"
        "1: test %%eax, %%eax; jz 2f\n"
        "mov %%ecx, %%edx; cmp $7, %%edx; jz 2f\n"
        "add $1, %%edx\n"
        "2: dec %%ecx; jnz 1b" ::
            : "eax", "ecx", "edx", "cc");
  }
#endif
  wait(nullptr);
}
