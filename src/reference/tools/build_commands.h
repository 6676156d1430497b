// The commands with which a build compiles and links, as Ninja or Make has them. CMake's File API
// gives no whole command, and gives nothing of a build that didn't ask before it was configured.
#pragma once

#include <map>
#include <set>
#include <string>

#include "model/command.h"
#include "model/spec.h"
#include "reference/tools/paths.h"

namespace benchgate::reference {

struct BuildCommands {
  explicit BuildCommands(const Project& project);

  /// By the real path of the file that each makes: the link alone, without the steps before and
  /// after it, and with its response files read in.
  std::map<Path, Command> links;
  /// By the name of a target, all the words that compile it.
  std::map<std::string, std::set<std::string>> compile_words;
  /// The real paths of all that it makes, whether or not it has yet.
  Paths outputs;
};

/// The same link, writing `output` and nothing in the build.
Command writing_to(Command link, const Path& output);

}  // namespace benchgate::reference
