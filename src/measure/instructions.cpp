#include "measure/instructions.h"

#include <algorithm>
#include <cmath>
#include <map>
#include <memory>

#include "measure/fixed_surroundings.h"
#include "measure/invocation.h"
#include "measure/sources.h"
#include "measure/valgrind_counter.h"
#include "model/console_only.h"
#include "model/count_methods.h"
#include "model/text.h"

namespace benchgate::measure {
namespace {

/// Reading a longer N takes some instructions too; against this many they are nothing.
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

std::vector<PairSampler> instruction_pair_samplers(const Sides& sides) {
  const auto method = counting_method(sides.executor);
  const auto before = std::make_shared<InstructionCounter>(sides.reference, sides.executor, method);
  const auto after = std::make_shared<InstructionCounter>(sides.candidate, sides.executor, method);
  const long reps = after->choose_reps();
  PairSampler pairs =
      alternating(sampler_of(before, reps), sampler_of(after, reps), sides.executor);
  pairs.steady = true;
  return {pairs};
}

}  // namespace benchgate::measure
