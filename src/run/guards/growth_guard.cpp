#include "run/guards/growth_guard.h"

#include <algorithm>
#include <map>

#include "judge/growth.h"
#include "measure/instructions.h"
#include "measure/invocation.h"
#include "measure/sources.h"
#include "model/text.h"
#include "report/wording.h"

namespace benchgate::run {
namespace {

constexpr int runs_for_noise = 3;
constexpr int rounds_for_times = 5;
/// Parsing a longer number, and the like, takes up to about this many instructions.
constexpr double stray_instructions = 1000;
constexpr double large_kernel_share = 1.0 / 3;
/// The kernel's share is sampled by a timer, so it takes this much CPU time to tell.
constexpr Milliseconds time_for_share{100};
constexpr int most_rounds_for_share = 10;
/// Starting a program is mostly the kernel's work too, and varies by about this much.
constexpr Milliseconds least_timed_gain{2};

Source at_size(Source source, long size) {
  const auto fill = [&](std::string& text) {
    text = replace_all(text, "{n}", std::to_string(size));
  };
  for (Command* command : {&source.command, &source.prepare}) {
    *command = with_reps(*command, source.sampling.reps.value_or(1));
    std::ranges::for_each(command->words, fill);
    std::ranges::for_each(command->environment, fill);
    fill(command->input);
    fill(command->input_file);
  }
  fill(source.verify);
  source.sampling.warmup = 0;
  return source;
}

/// Neither caches nor other programs change a count of instructions, but it can't see waiting.
std::string best_measure(const Source& largest, measure::Executor& executor) {
  const bool can_watch = executor.capabilities().watch_threads;
  const os::Activity activity =
      measure::Invocation(largest, largest.command, 1, {.watch_activity = can_watch}, executor)
          .run()
          .activity;
  if (activity.samples >= 10 && activity.idle * 2 > activity.samples) return "wall";
  return measure::counting_method(executor) ? "instructions" : "cpu";
}

/// Whether the kernel, whose instructions no count sees, does much of the work that a size adds.
bool kernel_does_much(const GrowthSpec& growth, measure::Executor& executor) {
  const auto run_at = [&](long size) {
    const Source sized = at_size(growth.source, size);
    return measure::Invocation(sized, sized.command, 1, {}, executor).run();
  };
  Milliseconds small = Milliseconds::max();
  Milliseconds large = Milliseconds::max();
  Milliseconds all{0};
  Milliseconds kernel{0};
  for (int round = 0; round < most_rounds_for_share && (round < 2 || all < time_for_share);
       ++round) {
    small = std::min(small, run_at(growth.sizes.front()).cpu);
    const os::Outcome outcome = run_at(growth.sizes.back());
    large = std::min(large, outcome.cpu);
    all += outcome.cpu;
    kernel += outcome.kernel;
  }
  return large > 2 * small + least_timed_gain && kernel > all * large_kernel_share;
}

class Ladder {
 public:
  Ladder(const GrowthSpec& growth, const std::string& measure, measure::Executor& executor)
      : growth_(growth), source_(growth.source), executor_(executor) {
    std::get<Measured>(source_.kind).measures = {measure};
    model_ = measure::blank_figures(source_)[0];
    least_noise_ =
        (trim(measure) == "instructions" ? stray_instructions : 1) + model_.limits.min_delta;
  }

  GuardResult climb() {
    using enum judge::GrowthFinding::Result;
    const judge::GrowthFinding finding = judged(take({growth_.sizes.begin(), growth_.sizes.end()}));
    std::string message = describe(finding);
    for (const auto& [size, cost] : taken_)
      message += fmt::format("\nn = {:.0f}: {}", size, with_unit(cost));
    return {.passed = finding.result != fails,
            .skipped = finding.result == too_small_to_tell,
            .message = message + refusal_};
  }

 private:
  using Sizes = std::vector<double>;
  using Costs = std::vector<judge::CostAtSize>;

  [[nodiscard]] bool is_time() const { return is_speed(model_.metric); }

  std::string with_unit(double cost) {
    model_.value = cost;
    return report::with_unit(model_, cost) +
           (model_.metric.unit.empty() ? ' ' + model_.metric.name : "");
  }

  std::string describe(const judge::GrowthFinding& finding) {
    using enum judge::GrowthFinding::Result;
    const std::string_view allowed = to_string(growth_.allowed);
    const auto& [result, first, middle, last, excess, limit] = finding;
    if (result == too_small_to_tell)
      return fmt::format("these SIZES can't tell whether the cost grows as {}; add larger ones",
                         allowed);
    const std::string verdict =
        fmt::format("the cost grows {} than {}: from n = {:.0f} to {:.0f} it gained",
                    result == fails ? "faster" : "no faster", allowed, middle.size, last.size);
    if (growth_.allowed == Growth::constant)
      return verdict + ' ' + with_unit(std::max(last.cost - first.cost, 0.0));
    return fmt::format(
        "{} {:.2f} times what {} predicts from n = {:.0f} to {:.0f}, and the limit is {:.2f}",
        verdict, excess, allowed, first.size, middle.size, limit);
  }

  double cost_at(double size) {
    const Source sized = at_size(source_, static_cast<long>(size));
    return measure::sampler_for(sized, executor_).sample().at(0).value.value();
  }

  Costs take(const Sizes& sizes) { return is_time() ? take_times(sizes) : take_counts(sizes); }

  judge::GrowthFinding judged(const Costs& costs) {
    return judge::judge_growth(costs, growth_.allowed, is_time(),
                               [&](const Sizes& sizes) { return try_to_take(sizes); });
  }

  /// The program may fail at sizes that SIZES doesn't list, and that doesn't fail the guard.
  Costs try_to_take(const Sizes& sizes) {
    try {
      return take(sizes);
    } catch (const Error& error) {
      refusal_ = fmt::format("\nother sizes could not confirm this: {}", error.what());
      return {};
    }
  }

  /// How much the count differs between runs. Taking a share of the count as its noise would hide
  /// growth behind start-up.
  double spread_at(double size, double cost) {
    std::vector<double> runs = {cost};
    while (runs.size() < runs_for_noise) runs.push_back(cost_at(size));
    return std::ranges::max(runs) - std::ranges::min(runs);
  }

  Costs take_counts(const Sizes& sizes) {
    const Milliseconds deadline = executor_.now() + source_.sampling.max_time;
    Costs costs;
    // Random input varies more at larger sizes, so each series has a noise of its own.
    double noise = least_noise_;
    for (const double size : sizes) {
      const double cost = taken_.contains(size) ? taken_[size] : cost_at(size);
      if (costs.empty()) noise += 2 * spread_at(size, cost);
      taken_[size] = cost;
      costs.push_back({size, cost, noise});
      // A quadratic may take hours at the sizes that are left.
      if (executor_.now() > deadline && costs.size() > 2 &&
          judged(costs).result == judge::GrowthFinding::Result::fails) {
        break;
      }
    }
    return costs;
  }

  /// Other programs only ever add time, so each size's least counts. The sizes take turns, so that
  /// one slow spell doesn't hit all the runs of one.
  Costs take_times(const Sizes& sizes) {
    const Milliseconds deadline = executor_.now() + source_.sampling.max_time;
    std::vector<std::vector<double>> times(sizes.size());
    for (int round = 0; round < rounds_for_times && (round < 2 || executor_.now() < deadline);
         ++round) {
      for (std::size_t i = 0; i < sizes.size(); ++i) times[i].push_back(cost_at(sizes[i]));
    }
    Costs costs;
    for (std::size_t i = 0; i < sizes.size(); ++i) {
      std::ranges::sort(times[i]);
      taken_[sizes[i]] = times[i][0];
      costs.push_back({sizes[i], times[i][0], times[i][1] - times[i][0] + model_.limits.min_delta});
    }
    return costs;
  }

  const GrowthSpec& growth_;
  Source source_;
  measure::Executor& executor_;
  /// Has the unit of the costs.
  Figure model_;
  double least_noise_ = 0;
  /// The cost at each size so far.
  std::map<double, double> taken_;
  /// Why the program didn't run at a size that the judge asked for.
  std::string refusal_;
};

}  // namespace

GuardResult check_growth(const GrowthSpec& growth, measure::Executor& executor) {
  const std::vector<std::string>& chosen = std::get<Measured>(growth.source.kind).measures;
  if (!chosen.empty()) return Ladder(growth, chosen[0], executor).climb();
  const std::string best = best_measure(at_size(growth.source, growth.sizes.back()), executor);
  GuardResult result = Ladder(growth, best, executor).climb();
  if (best != "instructions" || !result.passed || !kernel_does_much(growth, executor))
    return result;
  result = Ladder(growth, "cpu", executor).climb();
  result.message += "\nthe cost is CPU time, since the kernel does much of the work";
  return result;
}

}  // namespace benchgate::run
