#include "measure/instructions.h"

#include <algorithm>
#include <cmath>

#include "measure/invocation.h"
#include "model/number.h"
#include "model/text.h"
#include "os/instruction_counter.h"

namespace benchgate::measure {
namespace {

/// Reading a longer N takes some instructions too; against this many they are nothing.
constexpr double enough_instructions = 100'000;
constexpr std::size_t functions_shown = 5;

/// Adds one process's output file: "fn=name" lines, each followed by "line count" lines.
void add_cachegrind_file(const std::string& path, InstructionCount& count) {
  const std::string text = os::read_bytes(path);
  double* function = nullptr;
  for (const std::string_view line : split(text, '\n')) {
    if (line.starts_with("fn=")) {
      function = &count.by_function[std::string(line.substr(3))];
    } else if (function != nullptr && !line.empty() && line[0] >= '0' && line[0] <= '9') {
      const auto fields = split(line, ' ');
      const double instructions = fields.size() > 1 ? parse_number(fields[1]).value_or(0) : 0;
      *function += instructions;
      count.total += instructions;
    }
  }
}

CountingMethod required(std::optional<CountingMethod> method) {
  if (method) return *method;
  fail(
      "instructions can't be counted here: install valgrind, or allow hardware counters with "
      "`sysctl kernel.perf_event_paranoid=2` on a machine that has them");
}

}  // namespace

std::string_view to_string(CountingMethod method) {
  return method == CountingMethod::hardware ? "hardware" : "cachegrind";
}

std::optional<CountingMethod> counting_method() {
  const auto choice = os::environment("BENCHGATE_COUNTER");
  if (choice && choice != "hardware" && choice != "cachegrind") {
    fail("BENCHGATE_COUNTER: '{}' is not one of hardware, cachegrind", *choice);
  }
  if (choice != "cachegrind" && os::has_instruction_counter()) return CountingMethod::hardware;
  if (choice != "hardware" && os::find_program({{"valgrind"}})) return CountingMethod::cachegrind;
  return std::nullopt;
}

InstructionCounter::InstructionCounter(Source source, Executor& executor,
                                       std::optional<CountingMethod> method)
    : source_(std::move(source)), executor_(executor), method_(required(method)) {}

InstructionCount InstructionCounter::count_run(long reps) {
  if (auto earlier = unused_.extract(reps)) return std::move(earlier.mapped());
  if (method_ == CountingMethod::hardware) {
    const auto total =
        Invocation(source_, source_.command, reps, {.count_instructions = true}, executor_)
            .run()
            .instructions;
    if (!total) fail("the hardware counter was in use elsewhere; set BENCHGATE_COUNTER=cachegrind");
    return {*total};
  }
  const os::TemporaryFolder folder;
  Command command = source_.command;
  const std::string prefix = replace_all(folder.path(), "%", "%%");
  Invocation invocation(source_, command, reps, {}, executor_);
  os::Job job = invocation.job();
  // A missing program is left to fail as it would on its own.
  if (const auto program = os::find_program(job.command)) {
    job.command.words[0] = *program;
    job.command.words.insert(
        job.command.words.begin(),
        {os::find_program({{"valgrind"}}).value_or("valgrind"), "--tool=cachegrind",
         "--cache-sim=no", "--trace-children=yes", "--log-file=" + prefix + "/log.%p",
         "--cachegrind-out-file=" + prefix + "/counts.%p"});
  }
  os::Outcome outcome = executor_.run(job);
  InstructionCount count;
  std::string log;
  for (const std::string& name : os::list_folder(folder.path())) {
    if (name.starts_with("counts.")) add_cachegrind_file(folder.path() + '/' + name, count);
    if (name.starts_with("log.")) log = os::read_bytes(folder.path() + '/' + name);
  }
  if (count.total == 0) outcome.stderr_tail += log.substr(log.size() - std::min(log.size(), 999UL));
  invocation.check(outcome);
  if (count.total == 0) fail("cachegrind counted nothing:\n{}", outcome.stderr_tail);
  return count;
}

long InstructionCounter::choose_reps() {
  if (!source_.has_reps() || source_.sampling.reps) return source_.sampling.reps.value_or(1);
  const InstructionCount single = count_run(1);
  for (long step = 10;; step *= 100) {
    const long reps = std::min(step, source_.sampling.max_reps);
    InstructionCount full = count_run(reps);
    const double growth = full.total - single.total;
    const bool last = reps == source_.sampling.max_reps;
    if (growth >= enough_instructions || (last && growth >= static_cast<double>(reps))) {
      unused_ = {{1, single}, {reps, std::move(full)}};
      return reps;
    }
    if (last) {
      fail("the instructions of `{}` don't grow with {{reps}}: {} for 1 and {} for {}",
           shell_line(source_.command.words), single.total, full.total, reps);
    }
  }
}

InstructionCount InstructionCounter::count(long reps) {
  InstructionCount count = count_run(reps);
  if (reps == 1 || !source_.has_reps()) return count;
  InstructionCount single = count_run(1);
  const auto extra = static_cast<double>(reps - 1);
  if (count.total <= single.total) {
    fail("the instructions of `{}` don't grow with {{reps}}", shell_line(source_.command.words));
  }
  count.total = (count.total - single.total) / extra;
  for (auto& [name, each] : count.by_function) each = (each - single.by_function[name]) / extra;
  return count;
}

Figure InstructionCounter::figure_of(const InstructionCount& count) const {
  Figure figure = source_.blank_figures()[0];
  figure.metric.method = to_string(method_);
  figure.value = count.total;
  return figure;
}

std::string functions_that_grew(const InstructionCount& before, const InstructionCount& after) {
  std::multimap<double, std::string_view, std::greater<>> growths;
  for (const auto& [name, count] : after.by_function) {
    const auto earlier = before.by_function.find(name);
    const double growth = count - (earlier == before.by_function.end() ? 0 : earlier->second);
    if (growth >= std::max(0.5, (after.total - before.total) / 1000)) growths.emplace(growth, name);
  }
  std::string text;
  std::size_t shown = 0;
  for (const auto& [growth, name] : growths) {
    if (++shown > functions_shown) break;
    text += fmt::format("\n{:>+14.0f}  {}", growth, name == "???" ? "(no symbols)" : name);
  }
  return text.empty() ? "" : "the functions whose counts grew most:" + text;
}

}  // namespace benchgate::measure
