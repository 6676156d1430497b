// From a source of a plan (measure/plan.h) to its figures and samplers.
#pragma once

#include <vector>

#include "measure/sampler.h"
#include "model/error.h"

namespace benchgate::measure {

/// The samplers throw this for a measure that this system can't take. A test then skips it.
class SystemLacks : public Error {
 public:
  explicit SystemLacks(const std::string& what)
      : Error("on this system, Benchgate does without " + what), why{Why::system_lacks, {what}} {}

  Reason why;
};

/// The source's figures without values. A program that reports its own gets one, which stands for
/// them all.
std::vector<Figure> blank_figures(const Source& source);

/// Warms up and calibrates at once. The figures are described by the source, which is no SUM.
Sampler sampler_for(const Source& source, Executor& executor, Pace pace = Pace::full);

/// The methods to try in turn; only the last can rule a slowdown out. Throws ReferenceFailed, or an
/// Error for the candidate.
std::vector<PairSampler> pair_samplers_for(const SourcePair& sides);

}  // namespace benchgate::measure
