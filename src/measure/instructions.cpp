#include "measure/instructions.h"

#include <algorithm>
#include <cmath>
#include <map>
#include <memory>

#include "measure/executor.h"
#include "measure/invocation.h"
#include "measure/sources.h"
#include "model/console_only.h"
#include "model/count_methods.h"
#include "model/text.h"
#include "model/unit.h"

namespace benchgate::measure {
namespace {

/// Counts a command's instructions under valgrind, each once across fork and exec.

class ValgrindCounter {
 public:
  /// One checked run, with its `instructions`. A count that would not be whole is an Error.
  os::Outcome run(const Source& source, long reps, Executor& executor);

 private:
  /// Cachegrind forgets a process's work at exec and repeats it at fork. Callgrind can write its
  /// count out before either, but is about three times slower, so it only serves where it must.
  bool needs_callgrind_ = false;
};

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

  /// Valgrind logs a "Command:" line after each fork and each exec.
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
  /// The processes that haven't ended, and whether the latest count of each was written for an
  /// exec.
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
      // Otherwise valgrind may run both arms of a short branch, and count both.
      "--vex-guest-chase=no",
      // Valgrind logs the start of a forked process only if its log has a name of its own.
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

/// A slope needs this many instructions, so that parsing a longer N is negligible.
constexpr double enough_instructions = 100'000;

struct InstructionCount {
  double total = 0;
  bool left_running = false;
};

class InstructionCounter {
 public:
  InstructionCounter(Source source, Executor& executor, std::optional<CountingMethod> method);

  /// The N of a slope: REPS, else the first of 10, 1,000 and so on that outweighs start-up's noise.
  long choose_reps();
  /// Per repetition where the command has `{reps}`.
  InstructionCount count(long reps);
  [[nodiscard]] Figure figure_of(const InstructionCount& count) const;
  /// Cachegrind repeats itself exactly, and hardware nearly so.
  [[nodiscard]] long usual_trials() const { return method_ == CountingMethod::hardware ? 5 : 1; }

 private:
  InstructionCount count_run(long reps);
  os::Outcome run_with_hardware_counter(long reps);

  Source source_;
  Executor& executor_;
  CountingMethod method_;
  ValgrindCounter valgrind_;
  /// Runs that `choose_reps` made, which the first count need not repeat.
  std::map<long, InstructionCount> unused_;
};

CountingMethod required(std::optional<CountingMethod> method) {
  if (method) return *method;
  fail(
      "instructions can't be counted here: install valgrind, or allow hardware counters with "
      "`sysctl kernel.perf_event_paranoid=2` on a machine that has them");
}

InstructionCounter::InstructionCounter(Source source, Executor& executor,
                                       std::optional<CountingMethod> method)
    : source_(std::move(source)), executor_(executor), method_(required(method)) {}

InstructionCount InstructionCounter::count_run(long reps) {
  if (auto earlier = unused_.extract(reps)) return earlier.mapped();
  const os::Outcome outcome = method_ == CountingMethod::hardware
                                  ? run_with_hardware_counter(reps)
                                  : valgrind_.run(source_, reps, executor_);
  if (!outcome.instructions)
    fail("the hardware counter was in use elsewhere; set BENCHGATE_COUNTER=cachegrind");
  return {*outcome.instructions, outcome.left_running};
}

os::Outcome InstructionCounter::run_with_hardware_counter(long reps) {
  Invocation invocation(source_, source_.command, reps, {.count_instructions = true}, executor_);
  os::Outcome outcome = executor_.run(in_fixed_surroundings(invocation.job()));
  invocation.check(outcome);
  return outcome;
}

long InstructionCounter::choose_reps() {
  if (!source_.has_reps() || source_.sampling.reps) return source_.sampling.reps.value_or(1);
  const InstructionCount single = count_run(1);
  for (long step = 10;; step *= 100) {
    const long reps = std::min(step, source_.sampling.max_reps);
    const InstructionCount full = count_run(reps);
    const double growth = full.total - single.total;
    const bool last = reps == source_.sampling.max_reps;
    if (growth >= enough_instructions || (last && growth >= static_cast<double>(reps))) {
      unused_ = {{1, single}, {reps, full}};
      return reps;
    }
    if (last) {
      fail("the instructions of `{}` don't grow with {{reps}}: {} for 1 and {} for {}",
           shown_command(source_.command.words), single.total, full.total, reps);
    }
  }
}

InstructionCount InstructionCounter::count(long reps) {
  InstructionCount count = count_run(reps);
  if (reps == 1 || !source_.has_reps()) return count;
  const InstructionCount single = count_run(1);
  const auto extra = static_cast<double>(reps - 1);
  if (count.total <= single.total) {
    fail("the instructions of `{}` don't grow with {{reps}}", shown_command(source_.command.words));
  }
  count.total = (count.total - single.total) / extra;
  return count;
}

Figure InstructionCounter::figure_of(const InstructionCount& count) const {
  Figure figure = blank_figures(source_)[0];
  figure.metric.method = method_ == CountingMethod::hardware ? hardware_method : cachegrind_method;
  figure.value = count.total;
  if (count.left_running) figure.reasons.push_back({Why::left_running});
  return figure;
}

Sampler sampler_of(const std::shared_ptr<InstructionCounter>& counter, long reps) {
  return {[counter, reps] { return Reading{counter->figure_of(counter->count(reps))}; },
          counter->usual_trials()};
}

}  // namespace

std::string_view to_string(CountingMethod method) {
  return method == CountingMethod::hardware ? "hardware" : "cachegrind";
}

std::optional<CountingMethod> counting_method(Executor& executor) {
  const auto choice = os::environment("BENCHGATE_COUNTER");
  if (choice && choice != "hardware" && choice != "cachegrind") {
    fail("BENCHGATE_COUNTER: '{}' is not one of hardware, cachegrind", *choice);
  }
  const os::Capabilities can = executor.capabilities();
  if (choice != "cachegrind" && can.count_instructions) return CountingMethod::hardware;
  if (choice != "hardware" && can.look_into_programs && os::find_program({{"valgrind"}}))
    return CountingMethod::cachegrind;
  return std::nullopt;
}

Sampler instruction_sampler(const Source& source, Executor& executor, Pace /*pace*/) {
  const auto counter =
      std::make_shared<InstructionCounter>(source, executor, counting_method(executor));
  return sampler_of(counter, counter->choose_reps());
}

std::vector<PairSampler> instruction_pair_samplers(const SourcePair& sides) {
  const auto method = counting_method(sides.executor);
  const auto reference =
      std::make_shared<InstructionCounter>(sides.reference, sides.executor, method);
  const auto candidate =
      std::make_shared<InstructionCounter>(sides.candidate, sides.executor, method);
  const long reps = candidate->choose_reps();
  PairSampler pairs =
      alternating(sampler_of(reference, reps), sampler_of(candidate, reps), sides.executor);
  pairs.steady = true;
  return {pairs};
}

}  // namespace benchgate::measure
