#include "measure/valgrind_counter.h"

#include <algorithm>
#include <map>

#include "measure/fixed_surroundings.h"
#include "measure/invocation.h"
#include "model/console_only.h"
#include "model/number.h"
#include "model/text.h"

namespace benchgate::measure {
namespace {

/// What valgrind's log and counts tell, as all processes of a run write them to one pipe.
class ValgrindReport {
 public:
  void read(std::string_view chunk) {
    unread_ += chunk;
    std::size_t start = 0;
    for (std::size_t end = 0; (end = unread_.find('\n', start)) != unread_.npos; start = end + 1) {
      read_line(std::string_view(unread_).substr(start, end - start));
    }
    unread_.erase(0, start);
  }

  [[nodiscard]] double total() const { return total_; }
  [[nodiscard]] bool has_fork_or_exec() const { return starts_ > 1; }
  [[nodiscard]] bool met_unknown_instruction() const { return met_unknown_instruction_; }
  [[nodiscard]] bool died_of_instruction() const { return died_of_instruction_; }
  [[nodiscard]] const std::string& complaints() const { return complaints_; }

  /// For callgrind: why some work is missing or counted twice, or nothing.
  [[nodiscard]] std::string_view flaw(bool left_running) const {
    if (has_unannounced_start_) {
      return "it forks or execs without the C library's functions, or is static and stripped";
    }
    if (left_running) return {};
    if (!processes_.empty())
      return "one of its processes was killed before it could give its count";
    return counts_due_ == 0 ? "" : "the reports of its processes got mixed up";
  }

 private:
  /// The id that ends at `mark`, in a line such as "==12== Command: ls", or nothing.
  static std::string process_before(std::string_view mark, std::string_view line) {
    const std::size_t end = line.find(mark);
    if (end == line.npos) return {};
    const std::string_view before = line.substr(0, end);
    return std::string(before.substr(before.find_last_not_of("0123456789") + 1));
  }

  void read_line(std::string_view line) {
    constexpr std::string_view summary = "summary: ";
    const auto has = [&](std::string_view text) { return line.find(text) != line.npos; };
    if (line.starts_with(summary)) {
      total_ += parse_number(trim(line.substr(summary.size()))).value_or(0);
      --counts_due_;
    } else if (const auto started = process_before("== Command: ", line); !started.empty()) {
      note_start(started);
    } else if (const auto dumping = process_before("-- Start dumping at", line); !dumping.empty()) {
      ++counts_due_;
      processes_[dumping] = has("exec");
      if (has("fork") || has("spawn")) ++forks_announced_;
      if (has("Prg.Term.")) processes_.erase(dumping);
    } else if (line.starts_with("vex ") || line.starts_with("disInstr")) {
      met_unknown_instruction_ |= has("unhandled instruction");
    } else if (has("default action of signal 4 ")) {
      died_of_instruction_ = true;
    } else if (has("algrind: ") && complaints_.size() < most_complaint_bytes) {
      complaints_.append(line) += '\n';
    }
  }

  /// Valgrind greets a process after each fork and each exec.
  void note_start(const std::string& process) {
    const auto [known, is_forked] = processes_.try_emplace(process);
    const bool was_announced = is_forked ? forks_announced_-- > 0 : known->second;
    if (starts_++ == 0) {
      forks_announced_ = 0;
    } else if (!was_announced) {
      has_unannounced_start_ = true;
    }
    known->second = false;
  }

  static constexpr std::size_t most_complaint_bytes = 1000;

  std::string unread_;
  double total_ = 0;
  long starts_ = 0;
  long forks_announced_ = 0;
  long counts_due_ = 0;
  /// Those that haven't ended, and whether the latest count of each was written for an exec.
  std::map<std::string, bool> processes_;
  bool has_unannounced_start_ = false;
  bool met_unknown_instruction_ = false;
  bool died_of_instruction_ = false;
  std::string complaints_;
};

/// Valgrind empties a file again after an exec, so everything goes to a pipe.
std::vector<std::string> valgrind_words(bool of_callgrind, const std::string& pipe) {
  const std::string path = replace_all(pipe, "%", "%%");
  std::vector<std::string> words = {
      os::find_program({{"valgrind"}}).value_or("valgrind"),
      // The user's options, as in a .valgrindrc, are mostly for other tools.
      "--command-line-only=yes", "--trace-children=yes", "--vgdb=no",
      // Otherwise it may run both arms of a short branch, and count both.
      "--vex-guest-chase=no",
      // It only greets a forked process whose log has a name of its own.
      "--log-file=/proc/%p/root" + path};
  if (!of_callgrind) {
    words.insert(words.end(),
                 {"--tool=cachegrind", "--cache-sim=no", "--cachegrind-out-file=" + path});
    return words;
  }
  words.insert(words.end(), {"--tool=callgrind", "--verbose", "--combine-dumps=yes",
                             "--dump-line=no", "--callgrind-out-file=" + path});
  for (const char* function : {"fork", "vfork", "posix_spawn", "posix_spawn@*", "posix_spawnp",
                               "posix_spawnp@*", "execve", "execveat", "fexecve"}) {
    words.push_back(fmt::format("--dump-before={}", function));
  }
  return words;
}

}  // namespace

os::Outcome ValgrindCounter::run(const Source& source, long reps, Executor& executor) {
  const os::TemporaryFolder folder;
  ValgrindReport report;
  Invocation invocation(source, source.command, reps,
                        {.report_pipe = os::real_path(folder.path()) + "/report",
                         .on_report = [&](std::string_view chunk) { report.read(chunk); }},
                        executor);
  os::Job job = in_fixed_surroundings(invocation.job());
  if (const auto tools = os::environment("VALGRIND_LIB")) {
    job.command.environment.push_back("VALGRIND_LIB=" + *tools);
  }
  // A missing program is left to fail as it would on its own.
  if (const auto program = os::find_program(job.command)) {
    job.command.words[0] = *program;
    const auto words = valgrind_words(needs_callgrind_, job.options.report_pipe);
    job.command.words.insert(job.command.words.begin(), words.begin(), words.end());
  }
  os::Outcome outcome = executor.run(job);
  const auto refuse = [&](std::string_view cause) {
    fail("valgrind can't count the instructions of `{}`: {}", shown_command(source.command.words),
         cause);
  };
  // A program may try an instruction on purpose, and do without it.
  if (report.met_unknown_instruction() && (report.died_of_instruction() || !outcome.succeeded())) {
    refuse(
        "it met an instruction that it doesn't know, such as those of AVX-512; build without them "
        "(no -march=native), or use hardware counters");
  }
  if (report.total() == 0) outcome.stderr_tail += report.complaints();
  invocation.check(outcome);
  if (!needs_callgrind_ && report.has_fork_or_exec()) {
    needs_callgrind_ = true;
    return run(source, reps, executor);
  }
  if (report.total() == 0) refuse("it counted nothing\n" + console_only(outcome.stderr_tail));
  if (const auto flaw = report.flaw(outcome.left_running); needs_callgrind_ && !flaw.empty()) {
    refuse(fmt::format("{}; measure a single process, or use hardware counters", flaw));
  }
  outcome.instructions = report.total();
  return outcome;
}

}  // namespace benchgate::measure
