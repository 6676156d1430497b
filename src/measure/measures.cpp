#include "measure/measures.h"

#include <algorithm>

#include "measure/allocations.h"
#include "measure/instructions.h"
#include "measure/sources.h"
#include "measure/timed_pairs.h"
#include "measure/timer.h"
#include "model/text.h"

namespace benchgate::measure {
namespace {

// MEASURE size. It reads a file, and runs nothing.

Sampler size_sampler(const Source& source, Executor& /*executor*/, Pace /*pace*/) {
  const std::string& file = std::get<Measured>(source.kind).file;
  Reading reading = blank_figures(source);
  if (source.optional && !os::exists(file)) {
    for (Figure& figure : reading) figure.note = "OPTIONAL, and its program is missing: " + file;
  } else {
    const os::LoadedSize size = os::loaded_size_of(file);
    const std::vector<const Measure*> columns = measures_of(source);
    for (std::size_t i = 0; i < reading.size(); ++i) reading[i].value = size.*columns[i]->of_file;
  }
  return {[reading] { return reading; }, 1};
}

std::vector<PairSampler> size_pair_samplers(const SourcePair& sides) {
  const Sampler candidate = size_sampler(sides.candidate, sides.executor, Pace::brief);
  const Sampler reference =
      on_reference([&] { return size_sampler(sides.reference, sides.executor, Pace::brief); });
  PairSampler pairs = alternating(reference, candidate, sides.executor);
  pairs.steady = true;
  return {pairs};
}

constexpr Instrument timing = {timing_sampler, timed_pair_samplers};
constexpr Instrument counting_instructions = {instruction_sampler, instruction_pair_samplers,
                                              &os::Capabilities::look_into_programs};
constexpr Instrument counting_allocations = {allocation_sampler, allocation_pair_samplers,
                                             &os::Capabilities::count_allocations};
constexpr Instrument reading_size = {size_sampler, size_pair_samplers,
                                     &os::Capabilities::look_into_programs};

constexpr Measure of_heap(std::string_view metric, std::string_view unit,
                          double os::HeapUse::*number) {
  return {"allocations", &counting_allocations, metric, unit, {.tolerance = 0.01}, {}, {}, number};
}

constexpr Measure of_file(std::string_view metric, double os::LoadedSize::*number) {
  return {"size", &reading_size, metric, "B", {0.01, 1024}, {}, {}, {}, number};
}

constexpr Measure all_measures[] = {
    {"wall",
     &timing,
     "time_ms",
     "ms",
     {.min_delta = 0.1},
     [](const os::Outcome& run) { return run.wall.count(); }},
    {"cpu",
     &timing,
     "cpu_ms",
     "ms",
     {.min_delta = 0.1},
     [](const os::Outcome& run) { return run.cpu.count(); }},
    // The kernel counts resident pages in batches, so a small program's peak moves by this much.
    {"peak_memory",
     &timing,
     "peak_kib",
     "KiB",
     {.min_delta = 512},
     [](const os::Outcome& run) { return run.peak_kib; },
     &os::RunOptions::exact_peak_memory},
    {"instructions", &counting_instructions, "instructions", "", {.tolerance = 0.01}},
    of_heap("allocations", "", &os::HeapUse::allocations),
    of_heap("allocated_bytes", "B", &os::HeapUse::bytes),
    of_heap("peak_heap_bytes", "B", &os::HeapUse::peak_bytes),
    of_file("code_bytes", &os::LoadedSize::code_bytes),
    of_file("data_bytes", &os::LoadedSize::data_bytes),
    of_file("file_bytes", &os::LoadedSize::file_bytes),
};

}  // namespace

std::vector<std::string> measure_names() {
  std::vector<std::string> names;
  for (const Measure& measure : all_measures) {
    if (names.empty() || names.back() != measure.name) names.emplace_back(measure.name);
  }
  return names;
}

std::vector<const Measure*> measures_of(const Source& source) {
  const std::vector<std::string> names = measure_names();
  std::vector<const Measure*> measures;
  for (const std::string& name : std::get<Measured>(source.kind).measures) {
    for (const Measure& measure : all_measures) {
      if (measure.name == trim(name) && std::ranges::count(measures, &measure) == 0) {
        measures.push_back(&measure);
      }
    }
    if (std::ranges::count(names, trim(name)) == 0)
      fail("'{}' is not one of {}", name, join(names, ", "));
  }
  if (source.metric.empty()) return measures;
  // A METRIC picks the column of its name, or else the first. A METRIC that only describes a column
  // keeps them all.
  const auto named = std::ranges::find(measures, source.metric, &Measure::metric);
  if (named == measures.end()) return {measures.at(0)};
  return source.columns.empty() ? std::vector{*named} : measures;
}

}  // namespace benchgate::measure
