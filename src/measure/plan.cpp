#include "measure/plan.h"

#include <algorithm>

#include "measure/invocation.h"
#include "measure/measures.h"
#include "model/console_only.h"
#include "model/text.h"

namespace benchgate::measure {
namespace {

/// Only the first of a benchmark's cases also runs what is not part of the harness.
void narrow_to_case(const spec::Catalog& project, BenchmarkSpec& benchmark,
                    const std::string& name) {
  const std::vector<std::string>& cases = project.cases(benchmark.id);
  Source& harness = benchmark.sources.at(0);
  if (!harness.as<ToolFormat>()) fail("its list of cases is out of date; build the project again");
  harness = harness.for_case(name);
  if (!cases.empty()) harness.as<ToolFormat>()->listing->cases = cases;
  if (!cases.empty() && cases[0] != name) {
    std::erase_if(benchmark.sources, [](const Source& source) {
      return source.only_case().empty() && source.rows.empty();
    });
  }
  for (Source& source : benchmark.sources) source.optional |= !source.rows.empty();
}

std::string harness_output(const Source& source, std::vector<std::string> words,
                           Executor& executor) {
  Command command = with_reps(source.command, source.sampling.reps.value_or(1));
  command.words = std::move(words);
  std::string output;
  const os::Outcome outcome = executor.run({command, {os::collector(output, command)}});
  // Catch2 v2 exits with the number of cases that it listed.
  if (outcome.end != os::Outcome::End::exited) throw RunFailed(command, outcome);
  return output;
}

}  // namespace

BenchmarkSpec plan_of(const spec::Catalog& project, const std::string& id,
                      const std::string& case_name) {
  BenchmarkSpec benchmark = project.benchmark(id);
  benchmark.sources = by_instrument(benchmark.sources);
  if (!case_name.empty()) narrow_to_case(project, benchmark, case_name);
  return benchmark;
}

std::vector<BenchmarkSpec> plans_of(const spec::Catalog& project, const std::string& suite) {
  std::vector<BenchmarkSpec> benchmarks;
  for (const IndexEntry& entry : project.index(suite)) {
    benchmarks.push_back(plan_of(project, entry.id));
  }
  return benchmarks;
}

std::vector<Source> by_instrument(const std::vector<Source>& sources) {
  std::vector<Source> separate;
  for (const Source& source : sources) {
    if (!source.as<Measured>()) {
      separate.push_back(source);
      continue;
    }
    std::vector<const Measure*> left = measures_of(source);
    // Instruments run in the order of the table of measures, which puts times first.
    while (!left.empty()) {
      const Measure* const first = std::ranges::min(left);
      Measured own = {.file = source.as<Measured>()->file};
      std::erase_if(left, [&](const Measure* measure) {
        if (measure->instrument == first->instrument) own.measures.emplace_back(measure->name);
        return measure->instrument == first->instrument;
      });
      separate.emplace_back(source).kind = std::move(own);
    }
  }
  return separate;
}

std::unique_ptr<const formats::Harness> harness_of(const Source& source) {
  const ToolFormat* const format = source.as<ToolFormat>();
  if (format == nullptr) return nullptr;
  return formats::Harness::of(format->name, format->listing->help.value_or(""));
}

bool has_cases(const Source& source, Executor& executor) {
  if (!harness_of(source)) return false;
  std::optional<std::string>& help = source.as<ToolFormat>()->listing->help;
  if (!help) {
    std::vector<std::string> words = source.command.words;
    words.emplace_back("--help");
    help = harness_output(source, std::move(words), executor);
  }
  return harness_of(source)->takes_flags();
}

const std::vector<std::string>& cases_of(const Source& source, Executor& executor) {
  const ToolFormat* const format = source.as<ToolFormat>();
  if (format != nullptr && format->listing->cases) return *format->listing->cases;
  const std::vector<std::string>& words = source.command.words;
  if (format == nullptr || !has_cases(source, executor)) {
    fail("`{}` is no {} program: its --help names no way to list cases", shown_command(words),
         format != nullptr ? format->name : "Google Benchmark or Catch2");
  }
  const auto harness = harness_of(source);
  const std::string listing = harness_output(source, harness->listing(words), executor);
  auto cases =
      harness->cases_in(listing, harness_output(source, harness->empty_listing(words), executor));
  std::erase_if(cases, [&](const std::string& name) {
    return any_glob_matches(source.as<SelfReported>()->excluded_rows,
                            source.benchmark + '/' + name);
  });
  return format->listing->cases.emplace(std::move(cases));
}

std::string case_behind(const Source& source, const std::string& row, Executor& executor) {
  if (!source.only_case().empty() || !has_cases(source, executor)) return source.only_case();
  std::string found;
  for (const std::string& name : cases_of(source, executor)) {
    const std::string own_row = source.benchmark + '/' + name;
    if (row == own_row) return name;
    if (row.starts_with(own_row + '/')) found = name;
  }
  return found;
}

Command brief_command(const Source& source, Milliseconds length, const std::string& report,
                      Executor& executor) {
  Command command = source.command;
  if (!has_cases(source, executor)) return command;
  const auto harness = harness_of(source);
  if (!source.only_case().empty())
    command.words = harness->only_case(command.words, source.only_case(), {});
  command.words = harness->reporting_to(harness->short_run(command.words, length), report);
  return command;
}

}  // namespace benchgate::measure
