#include "measure/sources.h"

#include <algorithm>

#include "measure/counts.h"
#include "measure/measures.h"
#include "measure/self_reporting.h"
#include "model/count_methods.h"

namespace benchgate::measure {
namespace {

Instrument instrument_of(const Source& source, Executor& executor) {
  struct {
    const Source& source;
    Executor& executor;
    Instrument operator()(const Measured&) const {
      const Measure& measure = *measures_of(source)[0];
      if (const auto needs = measure.instrument->needs; needs && !(executor.capabilities().*needs))
        throw SystemLacks(fmt::format("MEASURE {}", measure.name));
      return *measure.instrument;
    }
    Instrument operator()(const Counted&) const { return {count_sampler}; }
    Instrument operator()(const SelfReported&) const {
      return {report_sampler, report_pair_samplers};
    }
    Instrument operator()(const Summed&) const { fail("a SUM runs no program of its own"); }
  } const open = {source, executor};
  return std::visit(open, source.kind);
}

std::vector<Figure> blanks_of(const Source& source, const Measured&) {
  const bool per_repetition = source.has_reps() && source.sampling.reps != 1;
  std::vector<Figure> figures;
  for (const Measure* measure : measures_of(source)) {
    Figure& figure = figures.emplace_back(
        Figure{{.metric = {std::string(measure->metric), std::string(measure->unit)}},
               {.limits = measure->limits}});
    if (measure->of_file != nullptr) figure.metric.method = size_method;
    if (measure->of_heap != nullptr) figure.metric.method = heap_method;
    if (!measure->is_time()) continue;
    figure.metric.method = per_repetition ? "slope" : "whole";
    if (per_repetition) figure.limits.min_delta = 0;
  }
  return figures;
}

std::vector<Figure> blanks_of(const Source&, const Counted&) {
  return {{{.metric = {"count", "", Better::exact}}}};
}

std::vector<Figure> blanks_of(const Source&, const SelfReported&) {
  return {{{.metric = {"time_ms", "ms"}}}};
}

std::vector<Figure> blanks_of(const Source&, const Summed& sum) {
  Metric metric = metric_from_name(sum.glob.substr(sum.glob.rfind('/') + 1));
  if (metric.name.find_first_of("*?") != std::string::npos) {
    metric.name = metric.unit == "ms" ? "total_ms" : "total";
  }
  return {{{.metric = metric}}};
}

}  // namespace

std::vector<Figure> blank_figures(const Source& source) {
  std::vector<Figure> figures =
      std::visit([&](const auto& kind) { return blanks_of(source, kind); }, source.kind);
  const std::string only_case = source.only_case();
  for (Figure& figure : figures) {
    figure.row = only_case.empty() ? source.benchmark : source.benchmark + '/' + only_case;
    if (!source.metric.empty() && figures.size() == 1) figure.metric.name = source.metric;
  }
  return figures;
}

Sampler sampler_for(const Source& source, Executor& executor, Pace pace) {
  Sampler sampler = instrument_of(source, executor).sampler(source, executor, pace);
  sampler.sample = [source, sample = std::move(sampler.sample)] {
    return source.described(sample());
  };
  return sampler;
}

std::vector<PairSampler> pair_samplers_for(const SourcePair& sides) {
  const Instrument instrument = instrument_of(sides.candidate, sides.executor);
  if (instrument.pair_samplers == nullptr) {
    const Sampler candidate = sampler_for(sides.candidate, sides.executor, Pace::brief);
    const Sampler reference = sides.on_reference(
        [&] { return sampler_for(sides.reference, sides.executor, Pace::brief); });
    return {alternating(reference, candidate, sides.executor)};
  }
  std::vector<PairSampler> samplers = instrument.pair_samplers(sides);
  for (PairSampler& sampler : samplers) {
    sampler.sample = [sides, sample = std::move(sampler.sample)] {
      judge::Observation pair = sample();
      pair.candidate = sides.candidate.described(std::move(pair.candidate));
      pair.reference = sides.reference.described(std::move(*pair.reference));
      return pair;
    };
    sampler = with_matched_draws(std::move(sampler), sides);
  }
  return samplers;
}

}  // namespace benchgate::measure
