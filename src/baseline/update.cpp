#include "baseline/update.h"

#include <algorithm>

#include "baseline/table.h"
#include "baseline/yardstick.h"
#include "model/error.h"
#include "model/row_matching.h"
#include "model/text.h"
#include "os/file.h"

namespace benchgate::baseline {
namespace {

/// The origin that holds for the fresh and the kept figures together.
Origin common_origin(const Results& stored, const std::vector<Figure>& kept, const Results& run,
                     const std::vector<Figure>& fresh) {
  if (kept.empty()) return run.origin;
  const auto foreign = [&](const Figure& figure) {
    return figure.value && judge::is_foreign(figure, run.origin, stored.origin);
  };
  const auto stranded = std::ranges::find_if(kept, foreign);
  if (stranded == kept.end()) {
    const auto either = [](const std::string& a, const std::string& b) {
      return a.empty() ? b : a;
    };
    return {either(run.origin.machine, stored.origin.machine),
            either(run.origin.config, stored.origin.config),
            either(run.origin.compiler, stored.origin.compiler)};
  }
  if (std::ranges::none_of(fresh, foreign)) return stored.origin;
  fail(
      "the save would mix figures from two machines or configurations: {} stays from ({}), and "
      "this run is from ({}). Save every benchmark of the suite, or keep a second baseline with "
      "BENCHGATE_PROFILE",
      stranded->name(), stored.origin.kind_in_words(), run.origin.kind_in_words());
}

Yardstick common_yardstick(const Results& stored, const std::vector<Figure>& kept,
                           const Results& run, const std::vector<Figure>& fresh) {
  if (std::ranges::none_of(kept, follows_host_speed)) return run.origin.yardstick;
  if (std::ranges::none_of(fresh, follows_host_speed)) return stored.origin.yardstick;
  return faster_of(stored.origin.yardstick, run.origin.yardstick);
}

void write_table(const std::string& path, const Results& results) {
  std::string text = format_table(results);
  if (const auto bytes = os::is_regular_file(path) ? os::try_read(path) : std::nullopt) {
    const std::vector<std::string> remarks = table_remarks(decode_text(*bytes), path);
    if (!remarks.empty()) text.insert(text.find('\n') + 1, join(remarks, "\n") + '\n');
  }
  os::write_file(path, text, os::Flush::durable);
}

}  // namespace

Results updated_baseline(const Results& stored, const Results& run,
                         const judge::FigurePredicate& keep) {
  std::vector<Figure> fresh;
  for (const Figure& figure : run.figures) {
    if (figure.verdict == Verdict::error) {
      fail("{} is an error, so it can't be saved: {}", figure.name(), figure.note);
    }
    if (figure.verdict == Verdict::gone) continue;
    fresh.push_back({{.suite = figure.suite,
                      .benchmark = figure.benchmark,
                      .row = figure.row,
                      .metric = figure.metric,
                      .value = figure.value,
                      .full_name = figure.full_name},
                     {.limits = figure.limits}});
  }
  const FigureIndex replaced(fresh);
  std::vector<Figure> kept;
  // A save may hold only some rows, so a guess could overwrite a namesake's figure.
  const RowRenames renames(stored.figures, fresh, Guessing::never);
  for (Figure figure : stored.figures) {
    renames.apply(figure);
    if (replaced.find(figure) == nullptr && keep(figure)) kept.push_back(std::move(figure));
  }
  Results updated{.origin = common_origin(stored, kept, run, fresh)};
  updated.origin.yardstick = common_yardstick(stored, kept, run, fresh);
  updated.figures = std::move(fresh);
  updated.append({.figures = std::move(kept)});
  return updated;
}

void update_table(const std::string& path, const TableUpdate& update) {
  const os::UpdateLock lock(path);
  if (const auto updated = update(os::exists(path) ? load_table(path) : Results())) {
    write_table(path, *updated);
  }
}

void save_table(const std::string& path, const Results& results) {
  const os::UpdateLock lock(path);
  write_table(path, results);
}

}  // namespace benchgate::baseline
