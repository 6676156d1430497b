#include "measure/self_reporting.h"

#include <algorithm>
#include <memory>

#include "measure/pairing.h"
#include "measure/plan.h"
#include "measure/reporting_program.h"
#include "measure/timed_pairs.h"

namespace benchgate::measure {
namespace {

/// Both sides of one Google Benchmark or Catch2 case. Google Benchmark also reports a case's CPU
/// time, so its cases can share a core.
class CasePair : public ProgramPair {
 public:
  explicit CasePair(const SourcePair& sides);

  BothSides<os::Outcome> runs_alone(bool watch_activity) override;
  BothSides<os::Outcome> runs_together(Pairing pairing) override;
  std::optional<judge::Observation> as_pair(const BothSides<os::Outcome>& runs,
                                            Pairing pairing) override;
  judge::Observation observe(Pairing pairing, bool both_orders) override;
  [[nodiscard]] std::optional<PairingChoice> objection_to(Pairing pairing) const override;

 private:
  os::Outcome take(Version side, ReportingProgram::Run& run, os::Outcome outcome,
                   ReportingProgram::Clock clock);

  SourcePair sides_;
  BothSides<ReportingProgram> programs_;
  /// Those of the latest runs.
  BothSides<Reading> readings_;
  bool iterations_are_shared_ = false;
};

using Clock = ReportingProgram::Clock;

/// Starting and ending a program may count as this many waits.
constexpr long waits_without_waiting = 3;

/// Whether the figure stays valid on a shared core. An unknown counter may come from the wall
/// clock.
bool follows_cpu_time(const Figure& figure) {
  constexpr std::string_view known[] = {"time_ms",          "cpu_ms",          "bytes_per_second",
                                        "items_per_second", "allocs_per_iter", "max_bytes_used"};
  return figure.only_for_show() || figure.metric.better == Better::exact ||
         std::ranges::count(known, figure.metric.name) > 0;
}

CasePair::CasePair(const SourcePair& sides)
    : ProgramPair(sides.executor),
      sides_(sides),
      programs_{ReportingProgram(sides.reference, sides.executor, Pace::brief),
                ReportingProgram(sides.candidate, sides.executor, Pace::brief)} {}

std::optional<PairingChoice> CasePair::objection_to(Pairing pairing) const {
  const Source& candidate = sides_.candidate;
  if (pairing == Pairing::lockstep || !programs_[0].latest() || !programs_[1].latest() ||
      !candidate.as<SelfReported>()->output_file.empty()) {
    return PairingChoice();
  }
  if (!candidate.prepare.empty() || !sides_.reference.prepare.empty()) {
    return PairingChoice{.reason = Reason{Why::needs_prepare}};
  }
  const auto has_cpu_time = [](const ReportingProgram& side) { return side.latest()->cpu_ms > 0; };
  if (harness_of(candidate)->has_own_clock(candidate.only_case()) ||
      !std::ranges::all_of(programs_, has_cpu_time) ||
      !std::ranges::all_of(candidate.described(readings_[candidate_side]), follows_cpu_time)) {
    return PairingChoice{.reason = Reason{Why::own_clock}};
  }
  return std::nullopt;
}

/// Reads the run's report, and makes the outcome describe the case alone, since the program may
/// spend far longer on starting.
os::Outcome CasePair::take(Version side, ReportingProgram::Run& run, os::Outcome outcome,
                           Clock clock) {
  readings_[side] = run.finish(outcome, clock);
  const auto& timed = programs_[side].latest();
  if (!timed || !(timed->cpu_ms > 0)) return outcome;
  outcome.cpu = Milliseconds(timed->cpu_ms);
  if (outcome.waits > waits_without_waiting && timed->real_ms > timed->cpu_ms) {
    // Its real time also holds the time that it spent runnable, on a busy machine.
    const double waiting_ms =
        std::min(timed->real_ms - timed->cpu_ms,
                 outcome.activity.waiting.count() / static_cast<double>(timed->iterations));
    const double idle = waiting_ms / timed->real_ms * outcome.activity.samples;
    outcome.activity.idle = std::max(outcome.activity.idle, static_cast<int>(idle));
  }
  return outcome;
}

BothSides<os::Outcome> CasePair::runs_alone(bool watch_activity) {
  BothSides<os::Outcome> outcomes;
  each_side([&](Version side) {
    ReportingProgram::Run run(programs_[side], watch_activity);
    outcomes[side] = take(side, run, executor_.run(run.job()), Clock::real);
  });
  programs_[reference_side].share_iterations(programs_[candidate_side]);
  iterations_are_shared_ = true;
  return outcomes;
}

BothSides<os::Outcome> CasePair::runs_together(Pairing /*pairing*/) {
  BothSides<std::optional<ReportingProgram::Run>> runs;
  each_side([&](Version side) { runs[side].emplace(programs_[side]); });
  auto outcomes =
      start_together({runs[0]->job(), runs[1]->job()}, random_side(), os::Sharing::one_core);
  for (const Version side : {candidate_side, reference_side}) {
    on_side(side, [&] { outcomes[side] = take(side, *runs[side], outcomes[side], Clock::cpu); });
  }
  return outcomes;
}

std::optional<judge::Observation> CasePair::as_pair(const BothSides<os::Outcome>& /*runs*/,
                                                    Pairing pairing) {
  return {{readings_[candidate_side], readings_[reference_side], std::string(to_string(pairing))}};
}

judge::Observation CasePair::observe(Pairing pairing, bool /*both_orders*/) {
  // The first runs choose their own iterations, so their counters may not go with later ones.
  if (!iterations_are_shared_ && programs_[candidate_side].judges_counters())
    runs_alone(/*watch_activity=*/false);
  const bool alone = pairing == Pairing::alternate;
  return as_pair(alone ? runs_alone(/*watch_activity=*/false) : runs_together(pairing), pairing)
      .value();
}

}  // namespace

Sampler report_sampler(const Source& source, Executor& executor, Pace pace) {
  const auto program = std::make_shared<ReportingProgram>(source, executor, pace);
  for (long run = 0; run < source.sampling.warmup.value_or(0); ++run) program->sample();
  return {[program] { return program->sample(); }};
}

std::vector<PairSampler> report_pair_samplers(const SourcePair& sides) {
  if (!sides.candidate.only_case().empty()) {
    return samplers_by_pairing(std::make_unique<CasePair>(sides), sides);
  }
  const Sampler candidate = report_sampler(sides.candidate, sides.executor, Pace::brief);
  const Sampler reference = sides.on_reference(
      [&] { return report_sampler(sides.reference, sides.executor, Pace::brief); });
  return {alternating(reference, candidate, sides.executor)};
}

}  // namespace benchgate::measure
