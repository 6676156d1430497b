// nanobench's JSON template: an entry for each run, with its epochs in seconds per iteration.
#include <algorithm>
#include <array>
#include <unordered_map>

#include "formats/json.h"
#include "formats/readers.h"
#include "model/error.h"

namespace benchgate::formats {
namespace {

constexpr std::array<std::string_view, 6> nanobench_counters = {
    "instructions", "cpucycles",  "branchinstructions",
    "branchmisses", "pagefaults", "contextswitches"};

struct NanobenchRun {
  std::string title;
  std::string name;
  Reported elapsed;
  std::array<Reported, nanobench_counters.size()> counters;
};

void read_epoch(const JsonValue& json, NanobenchRun& run) {
  for (const JsonValue& member : json.members()) {
    const std::string_view key = member.key();
    const auto* const counter = std::ranges::find(nanobench_counters, key);
    if (key == "elapsed") {
      if (const auto seconds = member.time()) run.elapsed.samples.push_back(*seconds);
    } else if (counter != nanobench_counters.end() && member.number()) {
      run.counters[counter - nanobench_counters.begin()].samples.push_back(member.finite_number());
    }
  }
}

/// nanobench writes 0 for a counter that it could not read. No code runs in no instructions or
/// cycles, so those two tell whether another counter's 0 is true.
void drop_unread_counters(NanobenchRun& run) {
  const auto is_zero = [](const Reported& counter) {
    return std::ranges::all_of(counter.samples, [](double count) { return count == 0; });
  };
  constexpr std::size_t never_zero = 2;
  const bool unread = std::all_of(run.counters.begin(), run.counters.begin() + never_zero, is_zero);
  for (std::size_t i = 0; i < run.counters.size(); ++i) {
    if ((unread || i < never_zero) && is_zero(run.counters[i])) run.counters[i] = {};
  }
}

NanobenchRun read_nanobench_run(const JsonValue& json) {
  NanobenchRun run;
  double batch = 1;
  double size = 0;
  for (const JsonValue& member : json.members()) {
    const std::string_view key = member.key();
    if (key == "title") {
      run.title = member.string();
    } else if (key == "name") {
      run.name = member.string();
    } else if (key == "batch") {
      batch = member.number().value_or(0);
    } else if (key == "complexityN") {
      size = member.number().value_or(0);
    } else if (key == "median(elapsed)") {
      run.elapsed.median = member.time();
    } else if (key == "measurements") {
      for (const JsonValue& epoch : member.elements()) read_epoch(epoch, run);
    }
  }
  if (run.name.empty()) json.refuse("a result has no \"name\"");
  if (run.elapsed.samples.empty() && !run.elapsed.median) {
    json.refuse(fmt::format("'{}' has no elapsed time", run.name));
  }
  if (batch <= 0) json.refuse(fmt::format("the batch of '{}' is not above 0", run.name));
  if (size > 0) run.name += fmt::format("/{}", size);
  drop_unread_counters(run);
  // Per unit of the batch, as nanobench's own table shows it.
  run.elapsed.scale(1e3 / batch);
  for (Reported& counter : run.counters) counter.scale(1 / batch);
  return run;
}

}  // namespace

void read_nanobench(const ToolOutput& output, FigureList& figures) {
  std::vector<NanobenchRun> runs;
  std::unordered_map<std::string, int> uses;
  read_json_entries({output.text(), output.file()}, "results", [&](const JsonValue& json) {
    ++uses[runs.emplace_back(read_nanobench_run(json)).name];
  });
  for (NanobenchRun& run : runs) {
    const bool needs_title = uses[run.name] > 1 && !run.title.empty();
    const std::string row =
        needs_title ? figures.new_row(run.title + '/' + run.name)
                    : figures.new_row(run.name, run.title.empty() ? "" : run.title + "/{}");
    figures.add(row, time_metric(), std::move(run.elapsed));
    for (std::size_t i = 0; i < nanobench_counters.size(); ++i) {
      const bool explain =
          !run.counters[i].has_value() && figures.wants(nanobench_counters[i], Offered::on_request);
      figures.add(row, {std::string(nanobench_counters[i]), "", Better::lower},
                  std::move(run.counters[i]), Offered::on_request,
                  explain ? "nanobench could not read this counter" : "");
    }
  }
}

}  // namespace benchgate::formats
