#pragma once

#include <string>

#include "model/text.h"
#include "os/file.h"

namespace benchgate::os {

/// What /proc tells of a process or a thread.
struct ProcStat {
  /// 'R' if it runs, 'Z' if it has ended, and 'X' if it is gone.
  char state = 'X';
  int parent = 0;
  double minor_faults = 0;
  std::string start_time;

  /// `folder` is that of the process or the thread.
  explicit ProcStat(const std::string& folder) {
    const std::string text = try_read(folder + "/stat").value_or("");
    // The fields follow the program's name, which is in brackets and may hold anything.
    const std::size_t name_end = text.rfind(") ");
    if (name_end == std::string::npos) return;
    const auto fields = split(std::string_view(text).substr(name_end + 2), ' ');
    state = fields.at(0).at(0);
    parent = std::stoi(std::string(fields.at(1)));
    minor_faults = std::stod(std::string(fields.at(7)));
    start_time = fields.at(19);
  }
};

}  // namespace benchgate::os
