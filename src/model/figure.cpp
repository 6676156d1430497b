#include "model/figure.h"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <cmath>
#include <limits>

#include "model/text.h"
#include "model/unit.h"

namespace benchgate {
namespace {

constexpr std::array<std::string_view, 4> better_names = {"lower", "higher", "exact", "unknown"};
constexpr std::array<std::string_view, 9> verdict_names = {
    "ok", "improved", "accepted", "new", "gone", "unjudged", "regressed", "changed", "error"};

template <typename Enum, typename Names>
std::optional<Enum> enum_named(const Names& names, std::string_view text) {
  const auto found = std::ranges::find(names, text);
  if (found == names.end()) return std::nullopt;
  return static_cast<Enum>(found - names.begin());
}

}  // namespace

std::string_view to_string(Better better) { return better_names[static_cast<int>(better)]; }
std::string_view to_string(Verdict verdict) { return verdict_names[static_cast<int>(verdict)]; }

std::optional<Better> parse_better(std::string_view text) {
  return enum_named<Better>(better_names, text);
}

std::optional<Verdict> parse_verdict(std::string_view text) {
  return enum_named<Verdict>(verdict_names, text);
}

double excess(const Metric& metric, double before, double candidate, const Limits& limits) {
  double allowed = limits.tolerance * std::abs(before);
  if (limits.min_delta > 0) allowed = std::max(allowed, limits.min_delta);
  const double over =
      (metric.better == Better::higher ? before - candidate : candidate - before) - allowed;
  const double slack =
      8 * std::numeric_limits<double>::epsilon() * std::max(std::abs(before), std::abs(candidate));
  return std::abs(over) <= slack ? 0 : over;
}

bool is_speed(const Metric& metric) {
  const Dimension dimension = parse_unit(metric.unit).dimension;
  return dimension == Dimension::time || dimension == Dimension::rate;
}

std::string metric_name(std::string_view text) { return replace_all(text, "/", "_per_"); }

Metric metric_from_name(std::string_view name) {
  const std::string lower = lowercase(name);
  if (lower.ends_with("_ms")) return {std::string(name), "ms", Better::lower};
  return {std::string(name), "", lower == "checks" ? Better::exact : Better::unknown};
}

bool Measurement::matches(std::string_view glob) const {
  return glob_matches(glob, name()) || glob_matches(glob, row);
}

bool Finding::met_time_limit() const {
  return std::ranges::any_of(reasons, &Reason::is_time_limit);
}

bool Finding::has(Why why) const { return std::ranges::count(reasons, why, &Reason::why) > 0; }

bool Figure::is_proved_gain() const {
  if (!passed() || !paired) return verdict == Verdict::improved;
  return metric.better == Better::higher ? paired->low.value_or(0) > 0
                                         : paired->high.value_or(0) < 0;
}

std::optional<double> Figure::change() const {
  if (paired) return paired->estimate;
  if (!value || !baseline) return std::nullopt;
  if (*value == *baseline) return 0;
  const double share = (*value - *baseline) / std::abs(*baseline);
  return std::isfinite(share) ? std::optional(share) : std::nullopt;
}

std::string Measurement::show(std::optional<double> number) const {
  if (!number) return "-";
  const bool whole = metric.unit != "ms" && *number == std::floor(*number);
  // An exact figure must read back as the very same number.
  return whole || metric.better == Better::exact ? fmt::format("{}", *number)
                                                 : format_number(*number);
}

void Finding::set_error(std::string cause) {
  verdict = Verdict::error;
  note = std::move(cause);
}

void Finding::add_note(std::string_view text) {
  if (!note.empty() && !text.empty()) note += '\n';
  note += text;
}

}  // namespace benchgate
