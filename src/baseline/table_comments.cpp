#include "baseline/table_comments.h"

#include "baseline/table_words.h"
#include "baseline/yardstick.h"
#include "model/unit.h"

namespace benchgate::baseline {
namespace {

constexpr std::string_view version_words = "benchgate baseline";

double read_min_delta(const std::string& text, const std::string& unit) {
  const Quantity quantity = parse_quantity(text);
  if (quantity.unit.empty()) return quantity.value;
  if (const auto amount = quantity.in(unit)) return *amount;
  fail("min_delta={} doesn't fit the unit '{}'", printable(text), printable(unit));
}

void apply_table_setting(std::string_view word, Figure& figure) {
  const std::size_t equals = word.find('=');
  const std::string key = lowercase(word.substr(0, equals));
  const bool flag = equals == word.npos;
  const std::string value = flag ? "" : unquote_word(word.substr(equals + 1));
  if (const auto better = parse_better(key); better && flag) {
    figure.metric.better = *better;
  } else if (flag && (key == "report_only" || key == "judged")) {
    figure.limits.report_only = key == "report_only";
  } else if (!flag && key == "unit") {
    figure.metric.unit = value;
  } else if (!flag && key == "method") {
    figure.metric.method = value;
  } else if (!flag && key == "benchmark") {
    figure.benchmark = value;
  } else if (!flag && key == "full_name") {
    figure.full_name = FullName(value);
  } else if (!flag && key == "tolerance") {
    figure.limits.tolerance = parse_share(value);
  } else if (!flag && key == "min_delta") {
    figure.limits.min_delta = read_min_delta(value, figure.metric.unit);
  } else {
    fail(
        "'{}' is none of lower, higher, exact, unknown, report_only, judged, unit=, method=, "
        "benchmark=, full_name=, tolerance= and min_delta=; start a remark of your own with ##",
        printable(word.substr(0, 60)));
  }
}

void apply_table_settings(std::string_view words, Figure& figure) {
  for (std::string_view word; !(word = take_word(words)).empty();) {
    // "10 %" and "0.1 ms" are one value each.
    std::string_view after = words;
    const std::string_view next = take_word(after);
    const bool number = word.back() >= '0' && word.back() <= '9';
    if (number && (next == "%" || (!next.empty() && next == figure.metric.unit)) &&
        (word.starts_with("tolerance=") || word.starts_with("min_delta="))) {
      apply_table_setting(std::string(word).append(next), figure);
      words = after;
    } else {
      apply_table_setting(word, figure);
    }
  }
}

}  // namespace

TableComments::TableComments(std::string_view text, std::string_view file) : file_(file) {
  for_each_table_line(text, file, [&](std::string_view line, std::size_t number) {
    if (line[0] != '#') {
      // A save writes the rows anew, so a row's comment gets a line of its own.
      if (const std::string_view own = comment_after_words(line); !own.empty())
        remarks_.push_back(fmt::format("## {}: {}", take_word(line), trim(own.substr(1))));
      return;
    }
    const std::string_view comment = trim(line.substr(1));
    if (comment.starts_with(version_words) && parse_number(comment.substr(version_words.size()))) {
      return read_version(comment, number);
    }
    try {
      if (!read_origin(comment) && !read_description(comment, number)) remarks_.emplace_back(line);
    } catch (const Error& error) {
      if (versioned_) fail_at(file, number, "{}", error.what());
      // A table from elsewhere may well say "# column checks: what the compiler kept".
      remarks_.push_back('#' + std::string(line));
    }
  });
}

void TableComments::read_version(std::string_view comment, std::size_t line) {
  const std::string_view version = trim(comment.substr(version_words.size()));
  if (parse_number(version) > table_version) {
    throw NewerVersion(fmt::format(
        "{}:{}: format version {} is newer than this Benchgate reads ({}); upgrade Benchgate",
        file_, line, version, table_version));
  }
  versioned_ = true;
}

bool TableComments::read_origin(std::string_view comment) {
  const std::size_t colon = comment.find(':');
  if (colon == comment.npos) return false;
  const std::string_view key = comment.substr(0, colon);
  if (key == "yardstick") {
    if (!origin_.yardstick.empty()) fail("an earlier line gives a yardstick too");
    origin_.yardstick = parse_yardstick(comment.substr(colon + 1));
    return true;
  }
  std::string* const field = key == "machine"    ? &origin_.machine
                             : key == "config"   ? &origin_.config
                             : key == "compiler" ? &origin_.compiler
                                                 : nullptr;
  if (field == nullptr) return false;
  const std::string value = unquote_word(trim(comment.substr(colon + 1)));
  if (!field->empty() && *field != value) fail("an earlier line names another {}", key);
  *field = value;
  return true;
}

bool TableComments::read_description(std::string_view comment, std::size_t line) {
  const std::string_view kind = take_word(comment);
  if (kind != "column" && kind != "figure" && kind != "row" && kind != "rows") return false;
  std::string_view label = take_word(comment);
  if (!label.ends_with(':')) return false;
  label.remove_suffix(1);
  std::string name = unquote_word(label);
  bool fresh = false;
  if (kind == "row" || kind == "rows") {
    const std::string_view setting = take_word(comment);
    constexpr std::string_view key = "benchmark=";
    if (!setting.starts_with(key) || (kind == "rows" && !name.ends_with("/*"))) {
      fail(
          "expected 'row NAME: benchmark=NAME' or 'rows PREFIX/*: benchmark=NAME'; start a "
          "remark of your own with ##");
    }
    if (kind == "rows") name.pop_back();
    auto& owners = kind == "row" ? row_owners_ : prefix_owners_;
    fresh = owners.emplace(std::move(name), unquote_word(setting.substr(key.size()))).second;
  } else {
    // A figure's settings depend on its column's unit, which may not be known yet. So in a table
    // that Benchgate wrote, they are checked when they are used.
    if (kind == "column" || !versioned_) {
      Figure trial = column_by_name(name);
      apply_table_settings(comment, trial);
    }
    auto& described = kind == "column" ? columns_ : figures_;
    fresh = described.emplace(std::move(name), Settings{comment, line}).second;
  }
  if (!fresh) fail("an earlier line describes the {} {} too", kind, printable(label));
  return true;
}

void TableComments::apply(const Settings& settings, Figure& figure) const {
  try {
    apply_table_settings(settings.words, figure);
  } catch (const Error& error) {
    fail_at(file_, settings.line, "{}", error.what());
  }
}

std::string TableComments::described_name(const std::string& heading) const {
  if (columns_.contains(heading)) return heading;
  const std::string wanted = lowercase(heading);
  for (const auto& [name, settings] : columns_) {
    if (name.size() == wanted.size() && lowercase(name) == wanted) return name;
  }
  return "";
}

Figure TableComments::column(const std::string& name) const {
  Figure figure = column_by_name(name);
  if (const auto found = columns_.find(name); found != columns_.end()) apply(found->second, figure);
  return figure;
}

std::optional<std::string_view> TableComments::owner(std::string_view row) const {
  if (const auto found = row_owners_.find(row); found != row_owners_.end()) return found->second;
  for (std::string_view head = row; !prefix_owners_.empty();) {
    const std::size_t slash = head.rfind('/');
    if (slash == head.npos) break;
    const auto found = prefix_owners_.find(head.substr(0, slash + 1));
    if (found != prefix_owners_.end()) return found->second;
    head = head.substr(0, slash);
  }
  return std::nullopt;
}

void TableComments::refine(Figure& figure) const {
  if (figures_.empty()) return;
  if (const auto found = figures_.find(figure.name()); found != figures_.end()) {
    apply(found->second, figure);
  }
}

std::vector<std::string> TableComments::rows_shared_with(std::string_view benchmark) const {
  const std::string setting = "benchmark=" + quote_word(benchmark);
  std::vector<std::string> rows;
  for (const auto& [name, settings] : figures_) {
    if (settings.words.find(setting) != settings.words.npos) {
      rows.push_back(name.substr(0, name.rfind('/')));
    }
  }
  std::ranges::sort(rows);
  return rows;
}

Figure column_by_name(std::string_view name) {
  constexpr double whole_process_floor_ms = 0.1;
  Figure figure{{.metric = metric_from_name(name)}};
  if (figure.metric.unit == "ms") figure.limits.min_delta = whole_process_floor_ms;
  return figure;
}

std::string format_settings(const Figure& figure, const Figure& base) {
  std::string text;
  const auto put = [&](std::string_view key, const std::string& value, const std::string& usual) {
    if (value != usual) text += fmt::format(" {}={}", key, quote_word(value));
  };
  if (figure.metric.better != base.metric.better) {
    text.append(" ").append(to_string(figure.metric.better));
  }
  put("unit", figure.metric.unit, base.metric.unit);
  put("method", figure.metric.method, base.metric.method);
  if (figure.limits.tolerance != base.limits.tolerance) {
    text += fmt::format(" tolerance={:.12g}%", figure.limits.tolerance * 100);
  }
  if (figure.limits.min_delta != base.limits.min_delta) {
    text += fmt::format(" min_delta={}", figure.limits.min_delta);
  }
  if (figure.limits.report_only != base.limits.report_only) {
    text += figure.limits.report_only ? " report_only" : " judged";
  }
  put("full_name", figure.full_name.pattern(), base.full_name.pattern());
  put("benchmark", figure.benchmark, base.benchmark);
  return text;
}

}  // namespace benchgate::baseline
