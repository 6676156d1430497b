// Running programs. No descendant outlives its program, a time-out or an interrupt.
#pragma once

#include <array>
#include <optional>
#include <string>
#include <vector>

#include "model/command.h"
#include "model/unit.h"
#include "os/file.h"
#include "os/launch.h"

struct rusage;

namespace benchgate::os {

struct RunOptions {
  /// Each gets the stream piece by piece. Standard output that nobody reads goes to a nameless
  /// file, since a program may skip its work when it sees /dev/null.
  ChunkSink on_stdout;
  ChunkSink on_stderr;
  /// A named pipe to make at this path, for what a tool reports beside the program's own output.
  std::string report_pipe;
  ChunkSink on_report;
  /// Both streams go to this file instead, and a program that succeeds may leave servers running.
  std::string service_log;
  /// Start the program from a small process, so that its peak memory is its own.
  bool exact_peak_memory = false;
  /// Read the hardware's instruction counter.
  bool count_instructions = false;
  /// Fill in `Outcome::activity`, for a program that runs alone or on a shared core.
  bool watch_activity = false;
  /// Pass an interrupt on, and give the program a moment to remove its half-written files.
  bool may_tidy_up = false;
  /// If given, an interrupt calls this and then ends this process, and the program with it. Its
  /// descendants end themselves.
  std::function<void()> before_ending;
  /// Fixes the program's addresses and hash seeds, which would otherwise be random.
  std::optional<Draw> draw;
};

/// How many of a program's threads wanted a core, sampled while it ran. Unlike CPU time over wall
/// time, this doesn't change when other programs take the cores.
struct Activity {
  int samples = 0;
  int idle = 0;
  int parallel = 0;
  /// About how long no thread wanted a core. Time spent waiting for a core is not included.
  Milliseconds waiting{0};
};

struct Outcome {
  enum class End { exited, signalled, timed_out, not_started };

  End end = End::exited;
  /// The exit status, the signal, or why it did not start (errno).
  int code = 0;
  Milliseconds wall{0};
  Milliseconds cpu{0};
  /// The kernel's part of that. It is sampled, so it means little in a run of a few milliseconds.
  Milliseconds kernel{0};
  /// The CPU time is whole milliseconds. A fine clock gives this once in a thousand runs at most.
  bool cpu_in_ticks = false;
  double peak_kib = 0;
  /// The times that it gave up its core to wait.
  long waits = 0;
  /// About one for each page of memory that it touched.
  long page_faults = 0;
  Activity activity;
  std::optional<double> instructions;
  std::string stderr_tail;
  /// A process that it started was still running when it ended, and was killed.
  bool left_running = false;

  [[nodiscard]] bool succeeded() const { return end == End::exited && code == 0; }
  /// Sets `end` and `code` from what `wait` gave.
  void take_status(int status);
  void take_usage(const rusage& usage);
};

/// Ctrl-C or a request to end. It is no Error, so that nothing takes it for a failed benchmark.
struct Interrupted {
  int signal = 0;
};

/// Whether an Interrupted has been thrown.
bool was_interrupted();

/// Runs the command to its end.
Outcome run(const Command& command, const RunOptions& options = {});

struct Job {
  Command command;
  RunOptions options;
};

enum class Sharing {
  /// Both run at once on one core, so only their CPU times mean anything.
  one_core,
  /// Each is stopped while the other runs. Wall time counts its own turns.
  turns,
  /// Both run at once, wherever the system puts them.
  any_cores
};

/// Runs two commands side by side; the first starts first.
std::array<Outcome, 2> run_together(const std::array<Job, 2>& jobs, Sharing sharing);

/// "exited with status 3", "timed out after 5 s" and so on.
std::string describe_end(const Command& command, const Outcome& outcome);

/// What went wrong, for a user: the command, its status or signal, and the end of its stderr.
std::string describe_failure(const Command& command, const Outcome& outcome);

/// A sink that adds to `text`, up to `max_file_bytes`. Both must outlive it.
ChunkSink collector(std::string& text, const Command& command);

/// The standard output of a command; its failure is an Error.
std::string output_of(const Command& command);

/// Where the command's program is, by its own PATH and working directory.
std::optional<std::string> find_program(const Command& command);

/// Ends this process as the signal would have, so that a calling shell stops too.
[[noreturn]] void end_by(Interrupted interrupt);

}  // namespace benchgate::os
