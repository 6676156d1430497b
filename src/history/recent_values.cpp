#include <fmt/format.h>

#include <algorithm>
#include <functional>
#include <map>
#include <set>

#include "formats/json_output.h"
#include "history/history.h"
#include "model/error.h"
#include "model/row_matching.h"
#include "model/text.h"
#include "stats/summary.h"

namespace benchgate::history {
namespace {

/// How far past its last runs a comparison looks for a figure that they lack.
constexpr std::size_t extra_runs_searched = 50;

bool of_one_kind(const Origin& a, const Origin& b) {
  return !Origin::differ(a.machine, b.machine) && !Origin::differ(a.config, b.config);
}

/// Gathers each figure's last values, from runs that come newest first.
class RecentValues {
 public:
  RecentValues(std::size_t count, const std::vector<Figure>& wanted) : count_(count) {
    for (const Figure& figure : wanted) want(figure);
  }

  /// With `only_wanted`, the run is an older one that is read to fill gaps.
  void take(const Results& run, bool only_wanted) {
    for (const Figure& figure : run.figures) {
      const std::string key = figure_key(figure);
      if (only_wanted && !lacking_.contains(key)) continue;
      if (figure.value && is_trusted(figure, run)) {
        keep(key, figure, *figure.value);
      } else if (figure.value || figure.verdict == Verdict::error) {
        want(figure);
      }
    }
  }

  [[nodiscard]] bool lacks_any() const { return !lacking_.empty(); }

  /// Whether a run's text names any row that still lacks values. A search is far cheaper than a
  /// parse, and a new figure would otherwise have every run parsed.
  [[nodiscard]] bool may_gain_from(std::string_view text) const {
    const auto is_in_text = [&](const std::string& row) { return text.find(row) != text.npos; };
    return std::ranges::any_of(
        lacking_, [&](const auto& entry) { return std::ranges::any_of(entry.second, is_in_text); });
  }

  std::vector<Figure> figures(HistoryStatistic statistic) && {
    std::vector<Figure> all;
    for (auto& [key, figure] : found_) {
      std::ranges::reverse(figure.samples);
      figure.value = statistic == HistoryStatistic::average ? stats::mean(figure.samples)
                                                            : stats::median(figure.samples);
      if (const auto own = latest_samples_.find(key); count_ == 1 && !own->second.empty()) {
        figure.samples = std::move(own->second);
      }
      all.push_back(std::move(figure));
    }
    return all;
  }

 private:
  void want(const Figure& figure) {
    const std::string key = figure_key(figure);
    if (const auto entry = found_.find(key); entry != found_.end() && is_full(entry->second))
      return;
    const auto [entry, is_new] = lacking_.try_emplace(key);
    if (!is_new) return;
    entry->second = {json_spelling(figure.row)};
    for (const std::string& name : other_row_names(figure)) {
      // Without its closing quote, it is also the start of "name#2".
      std::string& start = entry->second.emplace_back(json_spelling(name));
      if (start.size() > 1 && start.ends_with('"')) start.pop_back();
    }
  }

  static std::string json_spelling(const std::string& row) {
    // Another run may spell such a name in another way, so any run may hold it.
    if (!is_ascii(row)) return "";
    std::string text;
    formats::JsonOutput(appending_to(text)).value(row);
    // Releases differ in the letter case of such an escape, so the search stops short of it.
    text.resize(std::min(text.size(), text.find("\\u")));
    return text;
  }

  void keep(const std::string& key, const Figure& figure, double value) {
    const auto [entry, is_new] = found_.try_emplace(key);
    Figure& kept = entry->second;
    if (is_new) {
      kept = {{figure.suite, figure.benchmark, figure.row, figure.metric}};
      kept.limits = figure.limits;
      kept.full_name = figure.full_name;
      latest_samples_[key] = figure.samples;
    }
    const bool comparable =
        kept.metric.unit == figure.metric.unit && kept.metric.method == figure.metric.method;
    if (comparable && !is_full(kept)) kept.samples.push_back(value);
    if (is_full(kept)) lacking_.erase(key);
  }

  /// An exact figure takes only its latest value, since an average of counts may equal no run's.
  [[nodiscard]] bool is_full(const Figure& figure) const {
    return figure.samples.size() >= (figure.metric.better == Better::exact ? 1 : count_);
  }

  std::size_t count_;
  std::map<std::string, Figure> found_;
  std::map<std::string, std::vector<double>> latest_samples_;
  /// For each wanted figure that has too few values, the texts to search a run for: the start of
  /// each name of its row, as JSON spells it.
  std::map<std::string, std::vector<std::string>> lacking_;
};

/// The kinds of machine that the files come from. It reads one run of each.
std::vector<std::string> kinds_among(const std::vector<std::string>& files) {
  std::set<std::string> seen;
  std::vector<std::string> kinds;
  std::vector<std::string> ignored;
  for (const std::string& path : files) {
    if (seen.contains(named_kind(path))) continue;
    if (const auto run = read_stored_run(path, ignored)) {
      seen.insert(named_kind(path));
      kinds.push_back('(' + run->origin.kind_in_words() + ')');
    }
  }
  return kinds;
}

std::string why_no_runs(const HistoryQuery& query, const std::vector<std::string>& files) {
  std::string found;
  if (files.empty()) {
    const std::vector<std::string> names = history_names(query.folder);
    found = fmt::format("(it has: {})", names.empty() ? "none" : join(names, ", "));
  } else if (const auto kinds = kinds_among(files); kinds.empty()) {
    found = "but for some that are damaged or dated in the future";
  } else {
    found = fmt::format("on this kind of machine ({}), only on {}", query.origin.kind_in_words(),
                        join(kinds, " and "));
  }
  return fmt::format("the history {0} has no runs named '{1}' {2}; store one with {3}={1}",
                     query.folder, query.name, found, "BENCHGATE_HISTORY_SAVE");
}

}  // namespace

HistoryStatistic parse_history_statistic(std::string_view text) {
  const std::string word = lowercase(trim(text));
  if (word == "latest") return HistoryStatistic::latest;
  if (word == "average" || word == "mean") return HistoryStatistic::average;
  if (word == "median") return HistoryStatistic::median;
  fail("'{}' is not a statistic: use latest, average or median", text);
}

HistoryBaseline history_baseline(const HistoryQuery& query, const std::vector<Figure>& wanted) {
  const std::size_t count =
      query.statistic == HistoryStatistic::latest ? 1 : std::max<std::size_t>(query.runs, 1);
  std::vector<std::string> files = history_files(query.folder, query.name);
  std::ranges::reverse(files);
  HistoryBaseline baseline;
  RecentValues recent(count, wanted);
  bool has_runs = false;
  double runs_read = 0;
  std::size_t extra_runs = 0;
  for (const std::string& path : files) {
    if (named_for_another_kind(path, query.origin)) continue;
    const bool filling_gaps = runs_read > static_cast<double>(count) - 1e-6;
    if (filling_gaps && (!recent.lacks_any() || ++extra_runs > extra_runs_searched)) break;
    auto run = read_stored_run(path, baseline.results.notes, [&](std::string_view text) {
      return !filling_gaps || recent.may_gain_from(text);
    });
    if (!run || !of_one_kind(run->origin, query.origin)) continue;
    has_runs = true;
    const auto in_suite = [&](const Figure& figure) { return figure.suite == query.suite; };
    const bool beside_the_point =
        !query.suite.empty() && !run->shard && std::ranges::none_of(run->figures, in_suite);
    if (beside_the_point) {
      if (++extra_runs > extra_runs_searched) break;
      continue;
    }
    if (runs_read == 0) {
      baseline.results.origin = run->origin;
      baseline.results.commit = run->commit;
      baseline.results.unix_time = run->unix_time;
    }
    // The shards of a run make one run together.
    runs_read += 1.0 / (run->shard ? std::max(run->shard->count, 1) : 1);
    if (!query.suite.empty()) std::erase_if(run->figures, std::not_fn(in_suite));
    baseline.results.append({.notes = follow_renames(run->figures, wanted)});
    recent.take(*run, filling_gaps);
  }
  if (!has_runs) baseline.missing = why_no_runs(query, files);
  baseline.results.figures = std::move(recent).figures(query.statistic);
  return baseline;
}

}  // namespace benchgate::history
