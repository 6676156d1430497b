#include "measure/size.h"

#include "measure/measures.h"
#include "measure/sources.h"
#include "os/symbols.h"

namespace benchgate::measure {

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

std::vector<PairSampler> size_pair_samplers(const Sides& sides) {
  const Sampler ours = size_sampler(sides.candidate, sides.executor, Pace::brief);
  const Sampler theirs =
      on_reference([&] { return size_sampler(sides.reference, sides.executor, Pace::brief); });
  PairSampler pairs = alternating(theirs, ours, sides.executor);
  pairs.steady = true;
  return {pairs};
}

}  // namespace benchgate::measure
