#include <unistd.h>

#include <cstdlib>
#include <cstring>

#include "os/linux/tracer.h"
#include "os/process.h"
#include "os/system.h"

namespace benchgate::os {

Command through_tracer(std::string_view flag, const std::string& output, Command command) {
  // The environment travels as arguments: its LD_PRELOAD is not meant for the tracer.
  std::vector<std::string> words = {own_executable(), std::string(flag), output};
  words.insert(words.end(), command.environment.begin(), command.environment.end());
  words.insert(words.end(), {"--", find_program(command).value_or("")});
  command.words.insert(command.words.begin(), words.begin(), words.end());
  command.environment.clear();
  return command;
}

TracerArguments::TracerArguments(std::string_view flag, int argc, char** argv) {
  if (argc < 6 || argv[1] != flag) return;
  output = argv[2];
  rest = argv + 3;
}

void TracerArguments::become_program() const {
  char** words = rest;
  for (; words[1] != nullptr && std::string_view(*words) != "--"; ++words) {
    if (std::strchr(*words, '=') != nullptr ? ::putenv(*words) : ::unsetenv(*words)) ::_exit(1);
  }
  ::execv(words[1], words + 2);
  ::_exit(1);
}

}  // namespace benchgate::os
