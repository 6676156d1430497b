#include "measure/pairing.h"

#include <algorithm>
#include <cmath>

#include "stats/summary.h"

namespace benchgate::measure {
namespace {

/// Shorter runs fit in a turn or two, so they can't interleave.
constexpr double shortest_shared_ms = 8;
constexpr double most_idle_share = 0.005;
constexpr double most_serial_overlap = 0.02;
constexpr double most_page_change = 0.10;
constexpr double most_steady_deviation = 0.04;
constexpr double noise_pages = 16;

template <typename Property>
std::vector<double> values_of(const Outcomes& runs, Property property) {
  std::vector<double> values;
  values.reserve(runs.size());
  for (const os::Outcome& run : runs) values.push_back(property(run));
  return values;
}

/// Noise only ever adds time and idleness, so the least of several runs is the program's.
template <typename Property>
double least(const Outcomes& runs, Property property) {
  return std::ranges::min(values_of(runs, property));
}

double cpu_time(const os::Outcome& run) { return run.cpu.count(); }

struct Character {
  double wall_ms, idle_share, parallel_share, waits, pages;
};

Character character_of(const Outcomes& runs) {
  const auto share = [](const os::Outcome& run, int count) {
    if (run.activity.samples > 0) return static_cast<double>(count) / run.activity.samples;
    // On a busy machine there may be no sample of activity. The kernel's count of waits then
    // decides.
    return run.waits > 1 ? 1.0 : 0.0;
  };
  return {least(runs, [](const auto& run) { return run.wall.count(); }),
          least(runs, [&](const auto& run) { return share(run, run.activity.idle); }),
          least(runs, [&](const auto& run) { return share(run, run.activity.parallel); }),
          // The kernel counts a program's exit as one more wait, except when we reap the
          // program very early. The least would be that exception, so this takes the median.
          stats::median(
              values_of(runs, [](const auto& run) { return static_cast<double>(run.waits); })),
          least(runs, [](const auto& run) { return static_cast<double>(run.page_faults); })};
}

PairingChoice whole_runs(Why why, bool doubtful = false) {
  return {Pairing::alternate, Reason{why}, doubtful};
}

/// This many failures in a row are a plain clash. A program that fails so often by itself will
/// still show it in the whole runs that follow.
constexpr int plain_clash = 3;
constexpr int most_tries_together = 20;
/// A crash in one run of ten gets through this many less than once in a hundred times.
constexpr int clean_runs_alone = 45;

}  // namespace

bool has_coarse_clock(const BothSides<Outcomes>& runs) {
  return std::ranges::all_of(runs, [](const Outcomes& own) {
    return !own.empty() && std::ranges::all_of(own, &os::Outcome::cpu_in_ticks);
  });
}

PairingChoice choose_pairing(const Outcomes& reference, const Outcomes& candidate) {
  const Character of_reference = character_of(reference);
  const Character of_candidate = character_of(candidate);
  if (std::min(of_reference.wall_ms, of_candidate.wall_ms) < shortest_shared_ms) {
    return whole_runs(Why::short_runs);
  }
  // CPU time can't see a wait.
  if (const double idle = std::max(of_reference.idle_share, of_candidate.idle_share);
      idle > most_idle_share) {
    return whole_runs(Why::program_waits, idle < 0.1);
  }
  // Side by side both would miss the cache, which hides that only one of them does alone.
  if (std::abs(of_candidate.pages - of_reference.pages) >
      most_page_change * of_reference.pages + noise_pages) {
    return whole_runs(Why::footprints_differ);
  }
  // A shared core hides lost parallelism, and lockstep proved no sharper than whole runs for it.
  if (const double parallel = std::max(of_reference.parallel_share, of_candidate.parallel_share);
      parallel > most_serial_overlap) {
    return whole_runs(Why::several_cores, parallel < 0.1);
  }
  // A wait may be too short for the samples of activity to see, but the kernel counts each.
  if (of_candidate.waits > of_reference.waits * 1.1) return whole_runs(Why::waits_more_often, true);
  return {Pairing::shared_core};
}

double inflation(const Outcomes& alone, const Outcomes& together) {
  // Where a machine flips between two speeds, either one of these can be far off by luck.
  const double of_least = least(together, cpu_time) / least(alone, cpu_time) - 1;
  const double of_median =
      stats::median(values_of(together, cpu_time)) / stats::median(values_of(alone, cpu_time)) - 1;
  return std::abs(of_least) < std::abs(of_median) ? of_least : of_median;
}

bool shows_cache_pressure(const std::array<Outcomes, 2>& alone,
                          const std::array<Outcomes, 2>& together) {
  bool erratic = false;
  std::array<double, 2> growth{};
  for (const std::size_t side : {0, 1}) {
    const std::vector<double> times = values_of(alone[side], cpu_time);
    const double usual = stats::median(times);
    erratic = erratic || stats::mad(times) > most_steady_deviation * usual;
    // Medians, since under such pressure the least time is a matter of luck.
    growth[side] = stats::median(values_of(together[side], cpu_time)) / usual - 1;
  }
  return erratic && std::ranges::min(growth) > std::max(std::ranges::max(growth) / 2, 0.0);
}

void require_clash(const Error& failure, ProgramPair& programs, Pairing pairing, Executor& executor,
                   Milliseconds deadline) {
  // The candidate's failures are the ones to report, since the reference's are passed over.
  bool of_reference = true;
  std::string cause;
  const auto note = [&](const Error& error) {
    if (of_reference) cause = error.what();
    of_reference = of_reference && dynamic_cast<const ReferenceFailed*>(&error) != nullptr;
  };
  const auto fails = [&](auto run) {
    try {
      run();
      return false;
    } catch (const Error& error) {
      note(error);
      return true;
    }
  };
  const auto together = [&] { programs.runs_together(pairing); };
  const auto has_time = [&] { return executor.now() < deadline; };
  note(failure);

  int in_a_row = 0;
  while (in_a_row < plain_clash && fails(together)) ++in_a_row;
  if (in_a_row == plain_clash) return;

  bool recurs = in_a_row > 0;
  for (int tries = 1; !recurs && tries < most_tries_together && has_time(); ++tries) {
    recurs = fails(together);
  }
  int clean = 0;
  while (recurs && clean < clean_runs_alone && has_time() &&
         !fails([&] { programs.runs_alone(false); }))
    ++clean;
  if (clean == clean_runs_alone) return;
  if (of_reference) throw ReferenceFailed(cause);
  throw Error(cause);
}

}  // namespace benchgate::measure
