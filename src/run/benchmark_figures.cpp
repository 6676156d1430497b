#include "run/benchmark_figures.h"

#include <algorithm>
#include <set>

#include "measure/sources.h"
#include "model/text.h"
#include "os/file.h"
#include "run/comparison.h"
#include "run/sums.h"

namespace benchgate::run {
namespace {

/// ROWS: the figure is measured once, and goes to each of these rows.
std::vector<std::string> rows_matching(const std::string& glob, const Figures& earlier) {
  std::vector<std::string> rows;
  std::set<std::string> seen;
  for (const Figure& figure : earlier) {
    if (figure.verdict != Verdict::gone && glob_matches(glob, figure.row) &&
        seen.insert(figure.row).second)
      rows.push_back(figure.row);
  }
  return rows;
}

void refuse_unknown_columns(const Source& source, Figures& figures) {
  if (!source.as<SelfReported>() || std::ranges::none_of(figures, [](const Figure& figure) {
        return figure.value.has_value();
      })) {
    return;
  }
  // The case that failed may be the one with the column.
  if (std::ranges::count(figures, Verdict::error, &Figure::verdict) > 0) return;
  for (const Column& column : source.columns) {
    // One case of many need not have every counter.
    if (!source.only_case().empty() || std::ranges::any_of(figures, [&](const Figure& figure) {
          return figure.metric.name == column.name;
        })) {
      continue;
    }
    figures.push_back({{.row = source.benchmark, .metric = metric_from_name(column.name)}});
    figures.back().set_error(
        fmt::format("METRIC {} describes a column that the program didn't give", column.name));
  }
}

void refuse_duplicates(Figures& figures) {
  std::set<std::string> names;
  Figures distinct;
  for (Figure& figure : figures) {
    if (names.insert(figure.name()).second) {
      distinct.push_back(std::move(figure));
    } else if (figure.value) {
      Figure& first = *std::ranges::find(distinct, figure.name(), &Figure::name);
      first.value.reset();
      first.set_error("two of the benchmark's commands give this figure; rename one METRIC");
    }
  }
  figures = std::move(distinct);
}

/// Takes the parts' figures from their tests, and measures those that have none.
Figures measure_sum(const Context& context, const BenchmarkSpec& benchmark, const Source& sum,
                    const Figures& earlier) {
  const std::vector<BenchmarkSpec> parts = parts_of(context.candidate(), benchmark.suite, sum);
  const auto was_left_out = [](const Figure& figure) {
    return !figure.value && (figure.has(Why::unchanged) || figure.met_time_limit());
  };
  Figures figures;
  for (const BenchmarkSpec& part : parts) {
    Figures own = known_figures(context, benchmark, part, earlier);
    if (own.empty() || std::ranges::any_of(own, was_left_out)) {
      Stage stage(context);
      if (part.id != benchmark.id) stage.enter(context.candidate(), part);
      own = measure_benchmark(context, part);
    }
    for (Figure& figure : own) {
      if (was_left_out(figure)) throw judge::OutOfTrials{figure.reasons[0]};
      figures.push_back(std::move(figure));
    }
  }
  return add_up(sum, parts, figures);
}

}  // namespace

Figures from_each_source(const BenchmarkSpec& benchmark, const Produce& produce) {
  std::vector<Source> sources = benchmark.sources;
  // What adds to rows, or adds them up, comes after what gives them.
  std::ranges::stable_sort(sources, {}, [](const Source& source) {
    return source.as<Summed>() ? 2 : source.rows.empty() ? 0 : 1;
  });
  Figures all;
  for (Source& source : sources) {
    if (!source.rows.empty()) source.matched_rows = rows_matching(source.rows, all);
    Figures figures;
    try {
      if (!source.rows.empty() && source.matched_rows.empty()) {
        if (source.optional || std::ranges::none_of(all, [](const Figure& figure) {
              return figure.value || figure.has(Why::unchanged);
            })) {
          continue;
        }
        fail("ROWS '{}' matches none of the benchmark's rows", source.rows);
      }
      if (source.optional && !source.command.empty() && !os::find_program(source.command)) {
        figures = absent_figures(
            {source}, "OPTIONAL, and its program is missing: " + source.command.words[0]);
      } else {
        figures = produce(source, all);
        refuse_unknown_columns(source, figures);
      }
    } catch (const measure::SystemLacks& lack) {
      figures = unmeasured_figures(source, lack.why);
    } catch (const Error& error) {
      figures = failed_figures({source}, error.what());
    } catch (const judge::OutOfTrials& end) {
      figures = unmeasured_figures(source, end.why);
    }
    for (Figure& figure : figures) {
      figure.suite = benchmark.suite;
      figure.benchmark = benchmark.name;
      if (figure.failed()) figure.add_note(figure.details);
      all.push_back(std::move(figure));
    }
  }
  refuse_duplicates(all);
  return all;
}

Figures known_figures(const Context& context, const BenchmarkSpec& benchmark,
                      const BenchmarkSpec& part, const Figures& earlier) {
  if (part.id == benchmark.id) return earlier;
  return context.folder.load(results::benchmark_key(part.id)).value_or(Results()).figures;
}

Figures measure_source(const Context& context, const BenchmarkSpec& benchmark, const Source& source,
                       const Figures& earlier, const judge::Judge& judge) {
  if (!source.as<Summed>()) {
    return measure_alone(source, measure::sampler_for(source, context.executor), judge,
                         [&](long, long) { context.executor.time.remind("measuring"); });
  }
  Figures total = measure_sum(context, benchmark, source, earlier);
  if (judge) judge(total);
  return total;
}

Figures failed_figures(const std::vector<Source>& sources, const std::string& cause) {
  Figures figures = absent_figures(sources, cause);
  for (Figure& figure : figures) figure.set_error(cause);
  return figures;
}

Figures measure_benchmark(const Context& context, const BenchmarkSpec& benchmark,
                          const judge::Judge& judge) {
  return from_each_source(benchmark, [&](const Source& source, const Figures& earlier) {
    const measure::Timekeeper::Limit of_the_budget(context.executor.time, std::nullopt);
    return measure_source(context, benchmark, source, earlier, judge);
  });
}

}  // namespace benchgate::run
