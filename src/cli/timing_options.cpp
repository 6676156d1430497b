#include "cli/timing_options.h"

#include <CLI/CLI.hpp>

#include "measure/measures.h"
#include "measure/plan.h"
#include "measure/sources.h"
#include "model/text.h"
#include "spec/sources.h"

namespace benchgate::cli {

TimingOptions::TimingOptions(CLI::App& command) : command_(command) {
  add("MEASURE", "LIST",
      "Any of " + join(measure::measure_names(), ", ") + "; put commas between them");
  add("WARMUP", "N", "Untimed runs first");
  add("MIN_TIME", "DURATION", "What the repetitions of a {reps} command must add up to");
  add("REPS", "N", "A fixed number for {reps}");
  add("MAX_REPS", "N", "The largest number for {reps}");
  add("INPUT_FILE", "FILE", "Standard input");
  add("INPUT", "TEXT", "Standard input, after the file");
  add("VERIFY", "REGEX", "What each run must print");
  add("TIMEOUT", "DURATION", "The limit for one run (default: 10min)");
  command.add_flag("--json", json, "Print results.json in place of the table");
}

void TimingOptions::add(const std::string& keyword, const char* type, const std::string& help) {
  command_.add_option(spec::option_name(keyword), values_[keyword], help)->type_name(type);
}

std::vector<Source> TimingOptions::sources_for(const std::string& row,
                                               const std::vector<std::string>& words) const {
  if (words.empty()) fail("the command is empty");
  spec::Layer options = {.prefix = "--"};
  spec::Layer benchmark = {{{"name", row}, {"binary_dir", ""}}};
  for (const std::string& word : words) benchmark.records.push_back({"COMMAND", word});
  for (const auto& [keyword, value] : values_) {
    if (value.empty()) continue;
    if (keyword != "MEASURE") {
      options.records.push_back({keyword, value});
      continue;
    }
    for (const std::string_view name : split(value, ',')) {
      benchmark.records.push_back({keyword, std::string(name)});
    }
  }
  spec::Layer environment = spec::environment_layer();
  std::erase_if(environment.records, [&](const auto& record) { return options.has(record.key); });
  return measure::by_instrument(spec::sources_from(environment, {}, benchmark, options));
}

}  // namespace benchgate::cli
