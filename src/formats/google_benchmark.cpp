// Google Benchmark: its JSON or CSV, with an entry for each repetition of a case and then for each
// aggregate, and the command lines that drive it.
#include <algorithm>
#include <array>
#include <cmath>
#include <deque>
#include <memory_resource>
#include <unordered_map>

#include "formats/csv.h"
#include "formats/google_aggregates.h"
#include "formats/harness.h"
#include "formats/json.h"
#include "formats/readers.h"
#include "model/console_only.h"
#include "model/error.h"
#include "model/text.h"

namespace benchgate::formats {
namespace {

constexpr CsvMarks google_csv = {"name", "real_time"};

/// What an entry holds. `other` is an aggregate that no figure uses, such as "cv".
enum class EntryKind { repetition, mean, median, stddev, other, complexity, failed, skipped };

/// Kept small, because all of a report's entries are held before any becomes a figure.
struct GoogleEntry {
  /// The case's name, without an aggregate's suffix.
  std::string name;
  EntryKind kind = EntryKind::repetition;
  /// The same for all entries of one name, and higher for a name that first comes later.
  int name_order = 0;
  /// Where the case stands among those registered, which tells two of one name apart.
  std::pair<int, int> registration;
  /// A number that the report lacks is NaN.
  double real_ms = NAN;
  double cpu_ms = NAN;
  std::vector<std::pair<std::string, double>> counters;
  /// Why it failed or was skipped, or else its label.
  std::string remark;

  [[nodiscard]] auto case_order() const { return std::pair(name_order, registration); }
};

/// Old releases mark an aggregate only by the end of its name.
std::string aggregate_in_name(std::string_view name) {
  constexpr std::array<std::string_view, 6> known = {"mean", "median", "stddev",
                                                     "cv",   "BigO",   "RMS"};
  const std::size_t mark = name.rfind('_');
  if (mark == name.npos || mark == 0) return "";
  return std::ranges::count(known, name.substr(mark + 1)) > 0 ? std::string(name.substr(mark + 1))
                                                              : "";
}

EntryKind kind_of_aggregate(std::string_view aggregate) {
  if (aggregate.empty()) return EntryKind::repetition;
  if (aggregate == "mean") return EntryKind::mean;
  if (aggregate == "median") return EntryKind::median;
  if (aggregate == "stddev") return EntryKind::stddev;
  return aggregate == "BigO" || aggregate == "RMS" ? EntryKind::complexity : EntryKind::other;
}

double read_time_unit(const JsonValue& json) {
  const Unit unit = parse_unit(json.string());
  if (unit.dimension != Dimension::time) {
    json.refuse(fmt::format("unknown time unit '{}'; use ns, us, ms or s", json.string()));
  }
  return unit.scale;
}

bool is_counter(const JsonValue& member) {
  constexpr std::string_view others[] = {"repetitions", "repetition_index", "threads",
                                         "iterations"};
  return (member.is(JsonValue::Type::number) || member.is(JsonValue::Type::null)) &&
         std::ranges::count(others, member.key()) == 0;
}

GoogleEntry read_google_entry(const JsonValue& json) {
  GoogleEntry entry;
  std::string aggregate;
  std::optional<std::string> error;
  std::optional<std::string> skip_reason;
  bool is_repetition = false;
  bool timed = false;
  bool failed = false;
  double to_ms = 1e-6;
  for (const JsonValue& member : json.members()) {
    const std::string_view key = member.key();
    if (key == "name") {
      entry.name = member.string();
    } else if (key == "family_index") {
      entry.registration.first = member.number() ? member.whole_number() : 0;
    } else if (key == "per_family_instance_index") {
      entry.registration.second = member.number() ? member.whole_number() : 0;
    } else if (key == "run_type") {
      is_repetition = member.string() == "iteration";
    } else if (key == "aggregate_name") {
      aggregate = member.string();
    } else if (key == "real_time") {
      timed = true;
      entry.real_ms = member.number().value_or(NAN);
    } else if (key == "cpu_time") {
      entry.cpu_ms = member.number().value_or(NAN);
    } else if (key == "time_unit") {
      to_ms = read_time_unit(member);
    } else if (key == "error_occurred") {
      failed = member.boolean();
    } else if (key == "error_message") {
      error = member.string();
    } else if (key == "skip_message") {
      skip_reason = member.string();
    } else if (key == "label" && member.is(JsonValue::Type::string)) {
      entry.remark = member.string();
    } else if (is_counter(member)) {
      entry.counters.emplace_back(key, member.number().value_or(NAN));
    }
  }
  if (entry.name.empty()) json.refuse("a benchmark has no \"name\"");
  if (aggregate.empty() && !is_repetition) aggregate = aggregate_in_name(entry.name);
  if (!aggregate.empty() && entry.name.ends_with('_' + aggregate)) {
    entry.name.resize(entry.name.size() - aggregate.size() - 1);
  }
  if (aggregate.empty() && entry.real_ms < 0) {
    json.refuse(fmt::format("the time of '{}' is negative", entry.name));
  }
  entry.real_ms = scaled(entry.real_ms, to_ms);
  entry.cpu_ms = scaled(entry.cpu_ms, to_ms);
  entry.kind = kind_of_aggregate(aggregate);
  if (entry.kind == EntryKind::complexity) return entry;
  if (failed || error) {
    entry.kind = EntryKind::failed;
    entry.remark = error.value_or("it gave no reason");
  } else if (skip_reason) {
    entry.kind = EntryKind::skipped;
    entry.remark = *skip_reason;
  } else if (!timed) {
    json.refuse(fmt::format("'{}' has no \"real_time\"", entry.name));
  }
  return entry;
}

/// Reads all but the name, which only the rows around it can tell from an aggregate's.
GoogleEntry read_google_row(const CsvReport& csv) {
  GoogleEntry entry = {.remark = std::string(csv.cell("label"))};
  const std::string_view name = csv.cell("name");
  if (name.empty()) csv.refuse("a benchmark has no name");
  const std::string failed = lowercase(csv.cell("error_occurred"));
  if (failed == "true" || failed == "false") {
    entry.kind = failed == "true" ? EntryKind::failed : EntryKind::skipped;
    entry.remark = csv.cell("error_message");
    return entry;
  }
  if (csv.cell("iterations").empty() && (name.ends_with("_BigO") || name.ends_with("_RMS"))) {
    entry.kind = EntryKind::complexity;
    return entry;
  }
  const Unit unit = parse_unit(csv.cell("time_unit").empty() ? "ns" : csv.cell("time_unit"));
  if (unit.dimension != Dimension::time) {
    csv.refuse(fmt::format("unknown time unit '{}'; use ns, us, ms or s", csv.cell("time_unit")));
  }
  if (csv.cell("real_time").empty()) csv.refuse(fmt::format("'{}' has no real_time", name));
  entry.real_ms = scaled(csv.number(csv.cell("real_time")).value_or(NAN), unit.scale);
  entry.cpu_ms = scaled(csv.number(csv.cell("cpu_time")).value_or(NAN), unit.scale);
  if (entry.real_ms < 0) csv.refuse(fmt::format("the time of '{}' is negative", name));
  constexpr std::string_view others[] = {"name",      "iterations",     "real_time",     "cpu_time",
                                         "time_unit", "error_occurred", "error_message", "label"};
  for (std::size_t column = 0; column < csv.headings().size(); ++column) {
    const std::string& heading = csv.headings()[column];
    if (csv.cell(column).empty() || std::ranges::count(others, lowercase(heading)) > 0) continue;
    entry.counters.emplace_back(heading, csv.number(csv.cell(column)).value_or(NAN));
  }
  return entry;
}

std::deque<GoogleEntry> read_google_csv(const ToolOutput& output) {
  std::deque<GoogleEntry> entries;
  std::vector<GoogleRow> rows;
  std::vector<bool> starts_report;
  for (CsvReport csv(output, google_csv); csv.next("error_message");) {
    entries.push_back(read_google_row(csv));
    rows.push_back({std::string(csv.cell("name")), std::string(csv.cell("iterations"))});
    starts_report.push_back(csv.starts_report());
  }
  mark_google_aggregates(rows);
  // Aggregates end a case, so what follows them under the same name is a namesake.
  std::unordered_map<std::string, int> ended;
  for (std::size_t at = 0; at < rows.size(); ++at) {
    GoogleEntry& entry = entries[at];
    if (starts_report[at]) ended = {};
    const bool ends_case = at > 0 && !starts_report[at] && !rows[at - 1].aggregate.empty() &&
                           (rows[at].aggregate.empty() || rows[at].aggregate == "mean");
    if (ends_case) ++ended[entries[at - 1].name];
    entry.name = std::move(rows[at].name);
    if (const auto earlier = ended.find(entry.name); earlier != ended.end()) {
      entry.registration.first = earlier->second;
    }
    if (entry.kind == EntryKind::repetition) entry.kind = kind_of_aggregate(rows[at].aggregate);
  }
  return entries;
}

/// The report doesn't say which counters are rates, so their names must.
Metric counter_metric(std::string_view counter) {
  std::string name = metric_name(valid_utf8(counter));
  if (name.empty() || name == "time_ms" || name == "cpu_ms") name.insert(0, "counter_");
  if (name == "allocs_per_iter") return {name, "", Better::lower};
  if (name == "max_bytes_used") return {name, "B", Better::lower};
  const std::string lower = lowercase(name);
  for (const std::string_view ending : {"_per_second", "_per_sec", "_per_s", "persecond"}) {
    if (!lower.ends_with(ending)) continue;
    const std::string things = name.substr(0, name.size() - ending.size());
    return {name, (lowercase(things) == "bytes" ? "B" : things) + "/s", Better::higher};
  }
  return {name, "", Better::unknown};
}

void record(Reported& reported, EntryKind kind, double value) {
  if (std::isnan(value)) return;
  if (kind == EntryKind::repetition) reported.samples.push_back(value);
  if (kind == EntryKind::median) reported.median = value;
  if (kind == EntryKind::mean) reported.mean = value;
  if (kind == EntryKind::stddev) reported.stddev = value;
}

void add_google_case(const std::vector<GoogleEntry>& entries, FigureList& figures) {
  const std::string row = figures.new_row(entries.front().name);
  Reported real;
  Reported cpu;
  std::map<std::string_view, Reported> counters;
  const std::string* skip_reason = nullptr;
  std::string label;
  for (const GoogleEntry& entry : entries) {
    if (entry.kind == EntryKind::failed) {
      return figures.add_failure(row, time_metric(),
                                 "the case failed: " + console_only(entry.remark));
    }
    if (entry.kind == EntryKind::skipped) {
      skip_reason = &entry.remark;
      continue;
    }
    if (label.empty() && !entry.remark.empty()) label = printable("label: " + entry.remark);
    record(real, entry.kind, figures.selection().by_cpu_time ? entry.cpu_ms : entry.real_ms);
    if (!figures.selection().metrics.empty()) record(cpu, entry.kind, entry.cpu_ms);
    for (const auto& [name, value] : entry.counters) record(counters[name], entry.kind, value);
  }
  const bool measured = real.has_value();
  if (!measured && skip_reason != nullptr) {
    return figures.add_skipped(row, "the case was skipped: " + console_only(*skip_reason));
  }
  // The note of an absent figure says why it is absent, so a label would pass for the cause.
  const auto add = [&](Metric metric, Reported& reported, Offered offered) {
    std::string note = reported.has_value() ? label : "";
    figures.add(row, std::move(metric), std::move(reported), offered, std::move(note));
  };
  figures.add(row, time_metric(), std::move(real), Offered::always,
              measured ? label : "the report has no repetition, median or mean of this case");
  add(time_metric("cpu_ms"), cpu, Offered::on_request);
  for (auto& [name, reported] : counters) add(counter_metric(name), reported, Offered::always);
}

/// A case's entries need not be neighbours, and interleaved runs come in any order.
void bring_cases_together(std::deque<GoogleEntry>& entries) {
  {
    // One block of memory, which goes back to the system before the figures need theirs.
    std::pmr::monotonic_buffer_resource memory;
    std::pmr::unordered_map<std::string_view, int> orders(entries.size(), &memory);
    for (GoogleEntry& entry : entries) {
      entry.name_order = orders.try_emplace(entry.name, orders.size()).first->second;
    }
  }
  if (std::ranges::is_sorted(entries, {}, &GoogleEntry::case_order)) return;
  std::ranges::stable_sort(entries, {}, &GoogleEntry::case_order);
}

class GoogleHarness : public Harness {
 public:
  explicit GoogleHarness(std::string help)
      : Harness({.case_is_a_row = true, .times_one_loop = true}, std::move(help)) {}

  [[nodiscard]] bool takes_flags() const override { return help_has("--benchmark_filter"); }

  [[nodiscard]] Words reporting_to(Words command, const std::string& file) const override {
    return followed_by(std::move(command),
                       {"--benchmark_out=" + file, "--benchmark_out_format=json",
                        "--benchmark_report_aggregates_only=false"});
  }

  [[nodiscard]] Words listing(Words command) const override {
    return followed_by(std::move(command),
                       {"--benchmark_list_tests=true", "--benchmark_format=console"});
  }

  [[nodiscard]] Words only_case(Words command, const std::string& name,
                                const Words&) const override {
    // A POSIX extended expression, where a backslash before any other character is an error.
    command.push_back("--benchmark_filter=^" + with_backslashes(name, ".[\\()*+?{|^$") + '$');
    return command;
  }

  [[nodiscard]] Words short_run(Words command, Milliseconds each) const override {
    return lasting(followed_by(std::move(command), {"--benchmark_repetitions=1"}), each);
  }

  [[nodiscard]] Words lasting(Words command, Milliseconds each) const override {
    // Releases before 1.8 refuse the unit, and later ones warn without it.
    command.push_back(fmt::format("--benchmark_min_time={:.6f}{}", each.count() / 1e3,
                                  help_has("<float>s") ? "s" : ""));
    return command;
  }

  [[nodiscard]] std::optional<Words> fixed_iterations(const Words& command,
                                                      long count) const override {
    if (!help_has("<integer>x")) return std::nullopt;
    return followed_by(
        command, {"--benchmark_repetitions=1", fmt::format("--benchmark_min_time={}x", count)});
  }

  /// Google Benchmark tries 1, 10, 100... iterations until they take over a tenth of the length,
  /// and then times as many as should fill it. Both sides take the same steps if no try is near
  /// that tenth, so the length is set to about three times that of a try.
  [[nodiscard]] std::optional<Milliseconds> aligned_length(const CaseRun& run) const override {
    if (!(run.cpu_ms > 0)) return std::nullopt;
    constexpr Milliseconds shortest{7};
    Milliseconds last_try(run.cpu_ms);
    while (last_try < shortest / 6) last_try *= 10;
    return last_try > shortest * 1.7 ? shortest
                                     : std::clamp(3.2 * last_try, shortest, 3 * shortest);
  }

  [[nodiscard]] std::map<std::string, CaseRun> case_runs(std::string_view report,
                                                         std::string_view file) const override {
    const ToolOutput output(report, file);
    std::map<std::string, CaseRun> runs;
    read_json_entries({output.text(), file}, "benchmarks", [&](const JsonValue& json) {
      const GoogleEntry entry = read_google_entry(json);
      if (entry.kind != EntryKind::repetition) return;
      const auto count = [&](std::string_view key) {
        const JsonValue* const member = json.find(key);
        return member == nullptr ? 1 : std::max(member->number().value_or(1), 1.0);
      };
      // The report adds up all threads, while the flag that fixes the count is for each.
      const double each = count("iterations") / count("threads");
      runs.try_emplace(entry.name, CaseRun{static_cast<long>(std::clamp(each, 1.0, 1e15)),
                                           entry.real_ms, entry.cpu_ms});
    });
    return runs;
  }

  [[nodiscard]] bool has_own_clock(std::string_view name) const override {
    return std::ranges::any_of(std::array{"/real_time", "/manual_time", "/threads:"},
                               [&](const char* mark) { return name.find(mark) != name.npos; });
  }
};

}  // namespace

std::unique_ptr<const Harness> google_benchmark_harness(std::string help) {
  return std::make_unique<GoogleHarness>(std::move(help));
}

bool looks_like_google_benchmark(std::string_view text) {
  return has_json_key(text, "benchmarks") ||
         (has_json_key(text, "context") && has_json_key(text, "num_cpus")) ||
         CsvReport::is_in(text, google_csv);
}

void read_google_benchmark(const ToolOutput& output, FigureList& figures) {
  const std::string& only_case = figures.selection().only_case;
  std::deque<GoogleEntry> entries;
  const auto unwanted = [&](const GoogleEntry& entry) {
    return entry.kind == EntryKind::complexity || (!only_case.empty() && entry.name != only_case);
  };
  if (!has_json_key(output.text(), "benchmarks") && CsvReport::is_in(output.text(), google_csv)) {
    entries = read_google_csv(output);
    std::erase_if(entries, unwanted);
  } else {
    read_json_entries({output.text(), output.file()}, "benchmarks", [&](const JsonValue& json) {
      GoogleEntry entry = read_google_entry(json);
      if (!unwanted(entry)) entries.push_back(std::move(entry));
    });
  }
  bring_cases_together(entries);
  if (!entries.empty()) figures.reserve(entries.back().name_order + 1);
  // Entries are freed as they are used, and the figures take over their memory.
  for (std::vector<GoogleEntry> own; !entries.empty();) {
    own.push_back(std::move(entries.front()));
    entries.pop_front();
    if (!entries.empty() && entries.front().case_order() == own[0].case_order()) continue;
    add_google_case(own, figures);
    own.clear();
  }
}

}  // namespace benchgate::formats
