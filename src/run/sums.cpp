#include "run/sums.h"

#include <algorithm>
#include <set>

#include "measure/plan.h"
#include "measure/sources.h"
#include "model/error.h"
#include "model/text.h"
#include "run/figure_search.h"

namespace benchgate::run {
namespace {

const std::string& glob_of(const Source& sum) { return std::get<Summed>(sum.kind).glob; }

bool is_part(const Source& sum, const Figure& figure) {
  const std::size_t slash = glob_of(sum).rfind('/');
  return !figure.metric.method.starts_with("sum") && figure.verdict != Verdict::gone &&
         glob_matches(glob_of(sum).substr(0, slash), figure.row) &&
         glob_matches(glob_of(sum).substr(slash + 1), figure.metric.name);
}

bool contributes(const Source& sum, const BenchmarkSpec& part, const std::vector<Figure>& figures) {
  return std::ranges::any_of(figures, [&](const Figure& figure) {
    return figure.benchmark == part.name && is_part(sum, figure);
  });
}

/// The PARSE pattern or the FORMAT by which it reports one row of its own, if it does.
std::string one_row_reader(const BenchmarkSpec& part) {
  const auto source = std::ranges::find_if(part.sources, reports_one_row);
  if (source == part.sources.end()) return "";
  const LinePattern* const lines = source->as<LinePattern>();
  return lines != nullptr ? lines->pattern : source->as<ToolFormat>()->name;
}

void require_whole(const Source& sum, const std::vector<BenchmarkSpec>& parts,
                   const std::vector<Figure>& figures) {
  std::set<std::string> contributing_readers;
  for (const BenchmarkSpec& part : parts) {
    for (const Figure& figure : figures) {
      // A benchmark that broke may not have got as far as naming its figures.
      if (figure.benchmark == part.name && !figure.value &&
          (is_part(sum, figure) || (figure.failed() && figure.row == part.name))) {
        const auto lack = std::ranges::find(figure.reasons, Why::system_lacks, &Reason::why);
        if (lack != figure.reasons.end()) throw measure::SystemLacks(lack->facts[0]);
        fail("the part {} is missing: {}", figure.name(), figure.note);
      }
    }
    if (contributes(sum, part, figures)) contributing_readers.insert(one_row_reader(part));
  }
  // A benchmark with the same PARSE or FORMAT as a part must give a part too. Any other just has
  // other columns.
  for (const BenchmarkSpec& part : parts) {
    const std::string reader = one_row_reader(part);
    if (!reader.empty() && contributing_readers.contains(reader) &&
        !contributes(sum, part, figures)) {
      fail("a part is missing: {} gave no figure that matches {}", part.name, glob_of(sum));
    }
  }
}

}  // namespace

std::vector<BenchmarkSpec> parts_of(const spec::Catalog& project, const std::string& suite,
                                    const Source& sum) {
  std::vector<BenchmarkSpec> parts = measure::plans_of(project, suite);
  for (BenchmarkSpec& part : parts) {
    std::erase_if(part.sources, [&](const Source& source) {
      return source.as<Summed>() || gives(source, glob_of(sum)) == Likelihood::no;
    });
  }
  std::erase_if(parts, [](const BenchmarkSpec& part) { return part.sources.empty(); });
  return parts;
}

std::vector<Figure> add_up(const Source& sum, const std::vector<BenchmarkSpec>& parts,
                           const std::vector<Figure>& figures) {
  require_whole(sum, parts, figures);
  Figure total = measure::blank_figures(sum)[0];
  const Figure* first = nullptr;
  for (const Figure& figure : figures) {
    if (!is_part(sum, figure) || !figure.value) continue;
    if (first == nullptr) {
      first = &figure;
      const std::string& method = figure.metric.method;
      total.metric = {total.metric.name, figure.metric.unit, figure.metric.better,
                      method.empty() ? "sum" : "sum of " + method};
      total.samples.resize(figure.samples.size());
    } else if (figure.metric.unit != first->metric.unit) {
      fail("SUM {} would add {} in '{}' to {} in '{}'", glob_of(sum), figure.name(),
           figure.metric.unit, first->name(), first->metric.unit);
    }
    total.value = total.value.value_or(0) + *figure.value;
    const Reason killed_work = {Why::left_running, {"program"}};
    if (figure.has(Why::left_running)) total.reasons = {killed_work};
    total.settled = total.settled && figure.settled;
    total.samples.resize(std::min(total.samples.size(), figure.samples.size()));
    for (std::size_t i = 0; i < total.samples.size(); ++i) total.samples[i] += figure.samples[i];
  }
  if (first == nullptr) fail("SUM {} has no part: no figure of the suite matches it", glob_of(sum));
  return sum.described({total});
}

measure::Sampler sum_sampler(const spec::Catalog& project, const std::string& suite,
                             const Source& sum, Stage& stage, measure::Executor& executor,
                             const std::function<Source(const Source&)>& place) {
  const std::vector<BenchmarkSpec> parts = parts_of(project, suite, sum);
  std::vector<std::pair<std::string, measure::Sampler>> samplers;
  for (const BenchmarkSpec& part : parts) {
    stage.enter(project, part);
    for (const Source& source : part.sources) {
      samplers.emplace_back(part.name,
                            measure::sampler_for(place(source), executor, measure::Pace::brief));
    }
  }
  return {[sum, parts, samplers] {
    std::vector<Figure> figures;
    for (const auto& [benchmark, sampler] : samplers) {
      for (Figure& figure : sampler.sample()) {
        figure.benchmark = benchmark;
        figures.push_back(std::move(figure));
      }
    }
    return add_up(sum, parts, figures);
  }};
}

}  // namespace benchgate::run
