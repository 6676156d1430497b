// The words of MEASURE. docs/architecture.md shows how to add one.
#pragma once

#include <string_view>
#include <vector>

#include "measure/sampler.h"
#include "os/heap_watch.h"
#include "os/symbols.h"

namespace benchgate::measure {

/// A way of running a program. The measures of one instrument share their runs.
struct Instrument {
  Sampler (*sampler)(const Source&, Executor&, Pace);
  /// The methods to try in turn. Null for whole trials of `sampler`, in random order.
  std::vector<PairSampler> (*pair_samplers)(const SourcePair&) = nullptr;
  /// What the system must offer for it, if anything.
  bool os::Capabilities::*needs = nullptr;
};

/// One column. Several may share a name, and so be asked for together.
struct Measure {
  std::string_view name;
  const Instrument* instrument;
  std::string_view metric;
  std::string_view unit;
  Limits limits;
  /// For the instrument `timing`: its value in one run, and what that run must be asked for.
  double (*read)(const os::Outcome&) = nullptr;
  bool os::RunOptions::*option = nullptr;
  /// For the instruments that count allocations and read sizes: which of their numbers it is.
  double os::HeapUse::*of_heap = nullptr;
  double os::LoadedSize::*of_file = nullptr;

  [[nodiscard]] bool is_time() const { return unit == "ms"; }
};

/// The words that MEASURE takes.
std::vector<std::string> measure_names();

/// The measures of a Measured source, each once. An unknown name is an Error that lists the
/// choices.
std::vector<const Measure*> measures_of(const Source& source);

}  // namespace benchgate::measure
