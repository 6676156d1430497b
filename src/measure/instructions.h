// Instruction counts: from the processor where the kernel allows it, else from cachegrind.
#pragma once

#include <map>
#include <optional>
#include <string>

#include "measure/executor.h"
#include "model/source.h"

namespace benchgate::measure {

enum class CountingMethod { hardware, cachegrind };

std::string_view to_string(CountingMethod method);
/// The best that this machine offers. BENCHGATE_COUNTER chooses one.
std::optional<CountingMethod> counting_method();

struct InstructionCount {
  double total = 0;
  /// Only cachegrind knows these.
  std::map<std::string, double> by_function;
};

class InstructionCounter {
 public:
  /// With no method, an Error that says what to install.
  InstructionCounter(Source source, Executor& executor,
                     std::optional<CountingMethod> method = counting_method());

  /// The N of a slope: REPS, else the first of 10, 1,000 and so on that outweighs start-up's noise.
  long choose_reps();
  /// Per repetition where the command has `{reps}`.
  InstructionCount count(long reps);
  [[nodiscard]] Figure figure_of(const InstructionCount& count) const;
  /// Cachegrind repeats itself exactly, and hardware nearly so.
  [[nodiscard]] long usual_trials() const { return method_ == CountingMethod::hardware ? 5 : 1; }

 private:
  InstructionCount count_run(long reps);

  Source source_;
  Executor& executor_;
  CountingMethod method_;
  /// Runs that `choose_reps` made, which the first count need not repeat.
  std::map<long, InstructionCount> unused_;
};

/// The few functions whose counts grew most, one a line.
std::string functions_that_grew(const InstructionCount& before, const InstructionCount& after);

}  // namespace benchgate::measure
