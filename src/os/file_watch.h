// Records a footprint: the files and ports that a program and all its descendants use.
#pragma once

#include <filesystem>
#include <set>
#include <string>

#include "model/command.h"

namespace benchgate::os {

/// Paths are real ones. The kernel's own folders, such as /proc, are left out.
struct UsedFiles {
  using Paths = std::set<std::filesystem::path>;

  /// False on a system that forbids tracing, where the lists are empty.
  bool saw_a_start = false;
  /// A program for another processor, as from -m32, makes calls that the tracer doesn't know.
  bool saw_foreign_code = false;
  /// The files that were read or run, and the folders that were listed.
  Paths opened;
  /// Those of them that were run, or loaded as code.
  Paths run;
  /// The programs and scripts that were started, under the names by which they were found.
  Paths started;
  /// What was only asked about, or could not be opened because nothing is there.
  Paths tested;
  /// What was written, and is still there.
  Paths written;
  /// What the compilers of a watched build read or looked for. They add to no other list.
  Paths compiled;
  /// The addresses that were listened on and connected to, such as "port 8080".
  std::set<std::string> served;
  std::set<std::string> reached;

  [[nodiscard]] bool was_traced() const { return saw_a_start && !saw_foreign_code; }

  void add(UsedFiles other) {
    saw_a_start |= other.saw_a_start;
    saw_foreign_code |= other.saw_foreign_code;
    for (const auto list : {&UsedFiles::opened, &UsedFiles::run, &UsedFiles::started,
                            &UsedFiles::tested, &UsedFiles::written, &UsedFiles::compiled}) {
      (this->*list).merge(other.*list);
    }
    served.merge(other.served);
    reached.merge(other.reached);
  }
};

/// A command that runs this one, and records in `list` what it uses.
Command watching_files(Command command, const std::string& list);

/// The same for a build. Its compilers are the processes that list what they read, by -MF, in one
/// of the `object_folders`.
Command watching_build(Command command, const std::string& list,
                       const UsedFiles::Paths& object_folders);

/// The same for a command that may leave servers running. They run slowly until `stop_watching`.
Command watching_service(Command command, const std::string& list);
void stop_watching(const std::string& list);

UsedFiles read_used_files(const std::string& list);

/// Call it early in `main`. It doesn't return in a process that such a command started.
void act_as_file_watcher(int argc, char** argv);

}  // namespace benchgate::os
