#pragma once

#include <array>
#include <vector>

#include "os/launch.h"
#include "os/process.h"

namespace benchgate::os {

/// One running program with its streams. It is killed, with its group, when this goes.
class Child {
 public:
  Child(const Command& command, const RunOptions& options);
  Child(const Child&) = delete;
  Child& operator=(const Child&) = delete;
  ~Child();

  [[nodiscard]] int id() const { return started_.id; }
  [[nodiscard]] bool running() const { return started_.id != 0; }
  [[nodiscard]] bool succeeded() const { return !running() && outcome_.succeeded(); }
  /// The time until its time-out.
  [[nodiscard]] Milliseconds time_left() const;

  /// Its clock stands still while it is paused.
  void pause();
  void resume();

  void add_pipes(std::vector<int>& watched) const;
  /// Reaps it if it has ended, kills it if its time is up, and otherwise reads what it printed.
  void attend();
  /// Reads the rest of its output. Nothing may be left that could write more.
  Outcome finish();

 private:
  struct Pipe {
    Descriptor read_end;
    /// Kept open, so that the end of the output doesn't wake the runner before the program has
    /// exited.
    Descriptor write_end;
  };

  [[nodiscard]] Milliseconds elapsed() const;
  void open_report_pipe();
  void free_unread_output();
  bool reap(int flags);
  bool read_some();

  const RunOptions& options_;
  Milliseconds timeout_;
  /// Standard output, standard error and the report.
  std::array<Pipe, 3> pipes_;
  Descriptor unread_output_;
  Started started_;
  std::optional<Milliseconds> paused_at_;
  Outcome outcome_;
};

}  // namespace benchgate::os
