#include "formats/readers.h"

#include <algorithm>
#include <cmath>

#include "model/error.h"
#include "model/input_limits.h"
#include "model/text.h"
#include "model/unit.h"
#include "stats/summary.h"

namespace benchgate::formats {
namespace {

/// "req_per_s" gives "req_per_second", after Google Benchmark's own rates.
std::string rate_name(std::string_view name) {
  const std::string_view things = name.substr(0, name.rfind("_per_s"));
  return fmt::format("{}_per_second", things.empty() ? "items" : things);
}

}  // namespace

ToolOutput::ToolOutput(std::string_view bytes, std::string_view file) : text_(bytes), file_(file) {
  const bool maybe_marked = !bytes.empty() && static_cast<unsigned char>(bytes[0]) >= 0x80;
  if (maybe_marked || bytes.find('\r') != bytes.npos) {
    text_ = cleaned_ = decode_text(std::string(bytes));
  }
  if (text_.find('\x1B') != text_.npos) text_ = cleaned_ = strip_colour(text_);
}

std::size_t ToolOutput::last_line() const {
  return line_at(text_, text_.size() - (text_.ends_with('\n') ? 1 : 0));
}

std::string_view ToolOutput::take_line(std::string_view& rest, std::size_t number) const {
  const std::string_view line = rest.substr(0, rest.find('\n'));
  if (line.size() > max_line_bytes) {
    fail_at(file_, number, "the line is longer than the limit of {} MiB", max_line_bytes >> 20);
  }
  rest.remove_prefix(std::min(line.size() + 1, rest.size()));
  return line;
}

double scaled(double value, double factor) {
  const double divisor = std::round(1 / factor);
  return divisor > 1 && 1 / divisor == factor ? value / divisor : value * factor;
}

void Reported::scale(double factor) {
  for (double& sample : samples) sample = scaled(sample, factor);
  for (std::optional<double>* estimate : {&median, &mean, &stddev}) {
    if (*estimate) *estimate = scaled(**estimate, factor);
  }
}

bool FigureList::wants(std::string_view metric, Offered offered) const {
  if (selection_.metrics.empty()) return offered == Offered::always;
  return any_glob_matches(selection_.metrics, metric);
}

void FigureList::reserve(std::size_t cases) {
  figures_.reserve(cases);
  name_uses_.reserve(cases);
}

std::string FigureList::row_name(std::string_view name) const {
  // JSON can hold a colour code as an escape, which the cleaning of its text has passed over.
  const std::string plain = valid_utf8(strip_colour(name));
  return benchmark_.empty() ? plain : benchmark_ + '/' + plain;
}

std::string FigureList::new_row(std::string_view name, std::string_view full_name) {
  full_name_ = FullName(valid_utf8(full_name));
  std::string row = row_name(name);
  for (int uses = 0; (uses = ++name_uses_[row]) > 1;) row += fmt::format("#{}", uses);
  return row;
}

std::string FigureList::own_row(std::string_view fallback) const {
  return benchmark_.empty() ? std::string(fallback) : benchmark_;
}

Figure& FigureList::append(std::string_view row, Metric metric) {
  Figure& figure = figures_.emplace_back();
  figure.benchmark = benchmark_;
  figure.row = row;
  figure.full_name = full_name_;
  figure.metric = std::move(metric);
  return figure;
}

void FigureList::add(std::string_view row, Metric metric, Reported reported, Offered offered,
                     std::string note) {
  if (!wants(metric.name, offered)) {
    constexpr std::size_t most_names_shown = 40;
    if (refused_.size() < most_names_shown && std::ranges::count(refused_, metric.name) == 0) {
      refused_.push_back(metric.name);
    }
    return;
  }
  Figure& figure = append(row, std::move(metric));
  figure.note = std::move(note);
  figure.samples = std::move(reported.samples);
  figure.stddev = reported.stddev;
  figure.limits.min_delta = reported.step;
  if (figure.samples.empty()) {
    figure.value = reported.median ? reported.median : reported.mean;
    return;
  }
  figure.value = stats::median(figure.samples);
  if (!figure.stddev && figure.samples.size() > 1) figure.stddev = stats::stddev(figure.samples);
}

void FigureList::add_failure(std::string_view row, Metric metric, std::string_view cause) {
  append(row, std::move(metric)).set_error(printable(cause));
}

void FigureList::add_skipped(std::string_view row, std::string_view reason) {
  append(row, time_metric()).note = printable(reason);
}

Metric time_metric(std::string name) { return {std::move(name), "ms", Better::lower}; }

Metric metric_for_unit(const Unit& unit) {
  const std::string base = valid_utf8(unit.base);
  const std::string name = metric_name(replace_all(base, " ", "_"));
  switch (unit.dimension) {
    case Dimension::time: return time_metric();
    case Dimension::rate:
      if (base == "B/s") return {"bytes_per_second", base, Better::higher};
      return {rate_name(name), base, Better::higher};
    case Dimension::bytes:
      // A size has no direction: memory in use and memory left free have the same unit.
      return {"bytes", base, Better::unknown};
    case Dimension::other: break;
  }
  return {name.empty() ? "value" : name, base, Better::unknown};
}

bool is_known_unit(const Unit& unit) {
  constexpr std::string_view plain_units[] = {
      "",     "%",    "percent",   "x",    "ratio", "score", "point",      "count",       "op",
      "item", "call", "iteration", "line", "cycle", "alloc", "allocation", "instruction", "fps",
      "hz",   "qps",  "rps",       "iops"};
  const std::string name = lowercase(unit.base.substr(0, unit.base.find('/')));
  return unit.dimension != Dimension::other ||
         std::ranges::any_of(plain_units, [&](std::string_view plain) {
           return name == plain || (plain.size() > 1 && name == std::string(plain) + 's');
         });
}

std::vector<std::string_view> fields_of(std::string_view line) {
  std::vector<std::string_view> fields;
  for (line = trim(line); !line.empty(); line = trim(line.substr(fields.back().size()))) {
    fields.push_back(line.substr(0, line.find_first_of(" \t")));
  }
  return fields;
}

std::string why_not_a_reported_number(std::string_view text) {
  if (text.find(',') == text.npos) return why_not_a_number(text);
  return fmt::format("'{}' has a comma, which could mark decimals or thousands; {}",
                     printable(text.substr(0, 60)), locale_hint);
}

bool is_whole_number(std::string_view text) {
  return !text.empty() && text.find_first_not_of("0123456789") == text.npos;
}

}  // namespace benchgate::formats
