// One source's judged figures, alone or beside its counterpart: a sampler, a rule and the loop.
#pragma once

#include <vector>

#include "judge/paired_rule.h"
#include "judge/solo_rule.h"
#include "measure/sampler.h"
#include "run/across_layouts.h"

namespace benchgate::run {

std::vector<Figure> measure_alone(const Source& source, const measure::Sampler& sampler,
                                  const judge::Judge& judge = {},
                                  const judge::Progress& progress = {});

/// Gives no figure a baseline, for this reason.
judge::Judge without_baseline(const Reason& why);

/// Tries the methods in turn until one gives a red. `start` is when preparing them began, which
/// counts towards MAX_TIME. `hands_over` goes to the judge::Schedule: when it says so, layouts take
/// over.
std::vector<Figure> judge_pairs(const std::vector<measure::PairSampler>& methods,
                                judge::Terms terms, Milliseconds start,
                                const measure::SourcePair& sides,
                                const std::function<bool()>& hands_over = {});

/// Google Benchmark and Catch2 programs meet case by case. Throws ReferenceFailed, or an Error for
/// the candidate.
std::vector<Figure> compare_sources(const Source& reference, const Source& candidate,
                                    const judge::Terms& terms, measure::Executor& executor,
                                    const MakeLayouts& make_layouts = {});

/// The sources' figures without values, as when they failed or were skipped.
std::vector<Figure> absent_figures(const std::vector<Source>& sources, const std::string& note);
/// The figures of a source for which there was no time.
std::vector<Figure> unmeasured_figures(const Source& source, const Reason& why);
/// The figures of a source that is the same on both sides.
std::vector<Figure> unchanged_figures(Source source, measure::Executor& executor);
/// The figures of sources that only the reference has.
std::vector<Figure> gone_from_reference(const std::vector<Source>& sources);

}  // namespace benchgate::run
