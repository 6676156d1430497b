#include "measure/size.h"

#include "measure/measures.h"
#include "measure/sources.h"

namespace benchgate::measure {

os::LoadedSize comparable_size_of(const Source& source) {
  os::LoadedSize size = os::loaded_size_of(std::get<Measured>(source.kind).file);
  if (!source.rename_row) return size;
  for (const std::string& path : size.paths) {
    const double change =
        static_cast<double>(source.rename_row(path).size()) - static_cast<double>(path.size());
    size.data_bytes += change;
    size.file_bytes += change;
  }
  return size;
}

Sampler size_sampler(const Source& source, Executor& /*executor*/, Pace /*pace*/) {
  const std::string& file = std::get<Measured>(source.kind).file;
  Reading reading = blank_figures(source);
  if (source.optional && !os::exists(file)) {
    for (Figure& figure : reading) figure.note = "OPTIONAL, and its program is missing: " + file;
  } else {
    const os::LoadedSize size = comparable_size_of(source);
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
