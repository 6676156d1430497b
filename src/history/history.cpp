#include "history/history.h"

#include <fmt/format.h>

#include <algorithm>

#include "model/names.h"
#include "model/text.h"
#include "model/unit.h"
#include "os/system.h"
#include "results/results_json.h"

namespace benchgate::history {
namespace {

constexpr std::string_view unknown_tag = "any";
constexpr int last_order = 999999;
/// How far the clocks of two machines that share a history may differ.
constexpr std::int64_t clock_slack_s = 300;

std::string name_folder(const std::string& folder, const std::string& name) {
  if (name.empty()) fail("a name in the history {} cannot be empty", folder);
  return os::resolve(folder, portable_name(name));
}

std::string origin_tag(const std::string& field) {
  if (field.empty()) return std::string(unknown_tag);
  return fmt::format("{:06x}", stable_hash(lowercase(field)) >> 40);
}

}  // namespace

HistoryWriter::HistoryWriter(const std::string& folder, const std::string& name)
    : runs_folder_(name_folder(folder, name)) {
  for (const std::string& file : os::list_folder(runs_folder_)) {
    const auto parts = split(file, '-');
    const auto order = parts.size() == 5 ? parse_number(parts[1]) : std::nullopt;
    if (order && *order < last_order)
      next_order_[std::string(parts[0])] = static_cast<int>(*order) + 1;
  }
}

std::string HistoryWriter::add(const Results& run, os::Flush flush,
                               const results::Explain& explain) {
  const std::string second =
      fmt::format("{:012}", std::clamp<std::int64_t>(run.unix_time, 0, latest_unix_time));
  const int order = std::min(next_order_[second]++, last_order);
  std::string path = fmt::format("{}/{}-{:06}-{}-{}-{:012x}.json", runs_folder_, second, order,
                                 origin_tag(run.origin.machine), origin_tag(run.origin.config),
                                 os::random_seed() >> 16);
  std::string text;
  results::write_results(appending_to(text), run, explain);
  os::write_file(path, text, flush);
  return path;
}

std::string add_to_history(const std::string& folder, const std::string& name, Results run,
                           const results::Explain& explain) {
  if (run.unix_time <= 0) run.unix_time = os::unix_time();
  return HistoryWriter(folder, name).add(run, os::Flush::durable, explain);
}

std::vector<std::string> history_names(const std::string& folder) {
  std::vector<std::string> names;
  for (const std::string& entry : os::list_folder(folder)) {
    std::string name = from_portable_name(entry);
    const bool is_name_folder =
        portable_name(name) == entry && os::is_folder(os::resolve(folder, entry));
    if (is_name_folder && !history_files(folder, name).empty()) names.push_back(std::move(name));
  }
  std::ranges::sort(names);
  return names;
}

std::vector<std::string> history_files(const std::string& folder, const std::string& name) {
  const std::string runs_folder = name_folder(folder, name);
  std::vector<std::string> paths;
  for (const std::string& file : os::list_folder(runs_folder)) {
    // Only dated files are runs: a mistyped folder must never be read, or pruned, as a history.
    const bool dated = file.find_first_not_of("0123456789") >= 12;
    if (dated && file.ends_with(".json")) paths.push_back(os::resolve(runs_folder, file));
  }
  return paths;
}

bool named_for_another_kind(const std::string& path, const Origin& origin) {
  const std::string name = os::file_name(path);
  const auto parts = split(name, '-');
  const auto differs = [](std::string_view tag, const std::string& field) {
    return tag.size() == 6 && !field.empty() && tag != origin_tag(field);
  };
  return parts.size() == 5 &&
         (differs(parts[2], origin.machine) || differs(parts[3], origin.config));
}

std::string named_kind(const std::string& path) {
  const std::string name = os::file_name(path);
  const auto parts = split(name, '-');
  return parts.size() == 5 ? fmt::format("{}-{}", parts[2], parts[3]) : "";
}

std::optional<Results> read_run_file(const std::string& path, std::vector<std::string>& notes,
                                     const TextFilter& worth_parsing) {
  try {
    const std::string text = os::read_text(path);
    if (!worth_parsing || worth_parsing(text)) return results::parse_results(text, path);
  } catch (const NewerVersion&) {
    throw;
  } catch (const Error& error) {
    // A file that is gone was pruned since the folder was listed.
    if (os::exists(path))
      notes.push_back(fmt::format("passed over a damaged run: {}", error.what()));
  }
  return std::nullopt;
}

bool dated_in_future(const Results& run, std::string_view file, std::vector<std::string>& notes) {
  if (run.unix_time <= os::unix_time() + clock_slack_s) return false;
  notes.push_back(fmt::format("{}: the run of {} UTC is dated in the future, so it doesn't count",
                              file, format_date(run.unix_time)));
  return true;
}

std::optional<Results> read_stored_run(const std::string& path, std::vector<std::string>& notes,
                                       const TextFilter& worth_parsing) {
  auto run = read_run_file(path, notes, worth_parsing);
  if (run && dated_in_future(*run, path, notes)) return std::nullopt;
  return run;
}

void visit_history(const std::string& folder, const std::string& name,
                   std::vector<std::string>& notes, const RunVisitor& visit) {
  for (const std::string& path : history_files(folder, name)) {
    if (auto run = read_stored_run(path, notes)) visit(path, *run);
  }
}

Timeline read_timeline(const std::string& folder, const std::string& name,
                       std::vector<std::string>& notes) {
  Timeline timeline(name);
  visit_history(folder, name, notes, [&](const std::string&, Results& run) { timeline.add(run); });
  return timeline;
}

}  // namespace benchgate::history
