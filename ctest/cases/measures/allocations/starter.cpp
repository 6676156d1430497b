// `starter WAY keep|clear` starts itself again in that way, with its environment or without.
#include <fcntl.h>
#include <spawn.h>
#include <sys/syscall.h>
#include <sys/wait.h>
#include <unistd.h>

#include <cstdio>
#include <cstdlib>
#include <string_view>

int main(int count, char** words) {
  if (count < 3) return 0;
  const std::string_view way = words[1];
  if (words[2] == std::string_view("clear")) clearenv();
  char* const self = words[0];
  char* const alone[] = {self, nullptr};
  if (way == "execl") execl(self, self, nullptr);
  if (way == "execle") execle(self, self, nullptr, environ);
  if (way == "execlp") execlp(self, self, nullptr);
  if (way == "execv") execv(self, alone);
  if (way == "execve") execve(self, alone, environ);
  if (way == "execvp") execvp(self, alone);
  if (way == "execvpe") execvpe(self, alone, environ);
  if (way == "execveat") execveat(AT_FDCWD, self, alone, environ, 0);
  if (way == "syscall") syscall(SYS_execve, self, alone, environ);
  char* const no_variables[] = {nullptr};
  if (way == "fexecve") fexecve(open(self, O_RDONLY), alone, environ ? environ : no_variables);
  if (way == "popen") return pclose(popen("true", "r"));
  if (way == "system") return std::system("true");
  pid_t child = 0;
  if (way == "posix_spawn") posix_spawn(&child, self, nullptr, nullptr, alone, environ);
  if (way == "posix_spawnp") posix_spawnp(&child, self, nullptr, nullptr, alone, environ);
  return wait(nullptr) == child ? 0 : 1;
}
