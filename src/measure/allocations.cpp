#include "measure/allocations.h"

#include <algorithm>

#include "measure/invocation.h"
#include "measure/measures.h"
#include "measure/sources.h"
#include "model/console_only.h"
#include "model/text.h"

namespace benchgate::measure {
namespace {

constexpr long usual_reps = 11;

constexpr long most_reps = 1'000'001;
/// The search for a rare allocation gets this share of MAX_TIME.
constexpr double share_for_search = 0.1;

/// One run. It gives nothing if it outlasts `patience`; one that can't be counted is an Error.
std::optional<os::HeapUse> count_within(std::optional<Milliseconds> patience, const Source& source,
                                        long reps, Executor& executor) {
  const os::HeapWatch watch;
  Invocation invocation(source, source.command, reps, {}, executor);
  os::Job job = in_fixed_surroundings(invocation.job());
  job.command = watch.watching(job.command);
  if (patience) job.command.timeout = std::min(job.command.timeout, *patience);
  const os::Outcome outcome = executor.run(job);
  if (patience && outcome.end == os::Outcome::End::timed_out) return std::nullopt;
  const auto naming_the_command = [&](const auto& ask) {
    try {
      return ask();
    } catch (const Error& error) {
      fail("the allocations of `{}` can't be counted: {}", shown_command(source.command.words),
           error.what());
    }
  };
  naming_the_command([&] { watch.require_no_obstacle(); });
  invocation.check(outcome);
  return naming_the_command([&] { return watch.use(); });
}

os::HeapUse count_heap(const Source& source, long reps, Executor& executor) {
  return count_within(std::nullopt, source, reps, executor).value();
}

/// A queue may allocate once in a thousand repetitions, so a few can't show that it never does.
long reps_that_allocate(const Source& source, Executor& executor) {
  const long usual = reps_for_allocations(source);
  if (usual == 1 || source.sampling.reps) return usual;
  const double once = count_heap(source, 1, executor).allocations;
  if (count_heap(source, usual, executor).allocations > once) return usual;
  const Milliseconds deadline = executor.now() + source.sampling.max_time * share_for_search;
  for (long reps = usual; reps < std::min(most_reps, source.sampling.max_reps);) {
    reps = std::min((reps - 1) * 10 + 1, source.sampling.max_reps);
    const Milliseconds left = deadline - executor.now();
    const auto use = left.count() > 0 ? count_within(left, source, reps, executor) : std::nullopt;
    if (!use) break;
    if (use->allocations > once) return reps;
  }
  return usual;
}

Reading take_reading(const Source& source, long reps, Executor& executor) {
  os::HeapUse use = count_heap(source, reps, executor);
  if (reps > 1) {
    const os::HeapUse single = count_heap(source, 1, executor);
    const auto for_each_repetition = [&](double full, double once) {
      return std::max(full - once, 0.0) / static_cast<double>(reps - 1);
    };
    use.allocations = for_each_repetition(use.allocations, single.allocations);
    use.bytes = for_each_repetition(use.bytes, single.bytes);
    if (!source.sampling.reps) use.peak_bytes = single.peak_bytes;
  }
  if (use.allocations == 0 && !use.possible_allocator.empty()) {
    fail("the allocations of `{}` can't be counted: its work makes none that can be seen, and {}",
         shown_command(source.command.words), use.possible_allocator);
  }
  Reading reading = blank_figures(source);
  const std::vector<const Measure*> columns = measures_of(source);
  for (std::size_t i = 0; i < reading.size(); ++i) reading[i].value = use.*columns[i]->of_heap;
  return reading;
}

}  // namespace

long reps_for_allocations(const Source& source) {
  if (!source.has_reps()) return 1;
  return source.sampling.reps.value_or(std::min(usual_reps, source.sampling.max_reps));
}

Sampler allocation_sampler(const Source& source, Executor& executor, Pace /*pace*/) {
  const long reps = reps_that_allocate(source, executor);
  return {[source, reps, &executor] { return take_reading(source, reps, executor); }, 3};
}

std::vector<PairSampler> allocation_pair_samplers(const SourcePair& sides) {
  const Sampler candidate = allocation_sampler(sides.candidate, sides.executor, Pace::brief);
  const Sampler reference = sides.on_reference(
      [&] { return allocation_sampler(sides.reference, sides.executor, Pace::brief); });
  PairSampler pairs = alternating(reference, candidate, sides.executor);
  // Threads make the peak vary, and then it takes the test that a time takes.
  pairs.steady = std::ranges::equal(candidate.sample(), candidate.sample(), {}, &Figure::value,
                                    &Figure::value);
  return {pairs};
}

}  // namespace benchgate::measure
