#include "formats/figure_json.h"

#include "formats/formats.h"
#include "formats/json.h"

namespace benchgate::formats {
namespace {

template <typename Enum>
Enum read_enum(const JsonValue& member, std::optional<Enum> (*parse)(std::string_view)) {
  const auto parsed = parse(member.string());
  if (!parsed) member.refuse(fmt::format("'{}' has a word it can't have", member.key()));
  return *parsed;
}

std::optional<double> number_in(const JsonValue& object, std::string_view key) {
  const JsonValue* const member = object.find(key);
  return member == nullptr ? std::nullopt : member->number();
}

PairedChange read_paired(const JsonValue& object) {
  const JsonValue* const layouts = object.find("layouts");
  return {.method = object.at("method").string(),
          .pairs = object.at("pairs").whole_number(),
          .layouts = layouts == nullptr ? 0 : layouts->whole_number(),
          .estimate = object.at("estimate").number().value_or(0),
          .low = number_in(object, "low"),
          .high = number_in(object, "high"),
          .as_linked = number_in(object, "as_linked").value_or(0)};
}

std::vector<Comparison> read_comparisons(const JsonValue& list) {
  std::vector<Comparison> comparisons;
  for (const JsonValue& other : list.elements()) {
    comparisons.push_back({other.at("name").string(), number_in(other, "value")});
  }
  return comparisons;
}

Attribution read_attribution(const JsonValue& figure) {
  Attribution attribution;
  for (const JsonValue& cause : figure.at("causes").elements()) {
    attribution.causes.push_back(
        {cause.at("function").string(), read_location(cause), cause.at("change").finite_number()});
  }
  if (const JsonValue* const stacks = figure.find("stacks")) {
    for (const JsonValue& stack : stacks->elements()) {
      attribution.stacks.push_back({stack.at("frames").strings(),
                                    stack.at("baseline").finite_number(),
                                    stack.at("value").finite_number()});
    }
  }
  return attribution;
}

/// "note" holds the words for all the reasons too, so it stands in for them when a later release
/// wrote one that is unknown here.
void read_reasons(const JsonValue& object, const JsonValue& list, Figure& figure) {
  std::vector<Reason> reasons;
  for (const JsonValue& reason : list.elements()) {
    const auto why = parse_why(reason.at("code").string());
    if (!why) return;
    const JsonValue* const facts = reason.find("facts");
    reasons.push_back({*why, facts == nullptr ? std::vector<std::string>() : facts->strings()});
  }
  if (reasons.empty()) return;
  figure.reasons = std::move(reasons);
  const JsonValue* const own_note = object.find("source_note");
  figure.note = own_note == nullptr ? "" : own_note->string();
}

}  // namespace

Figure read_figure(const JsonValue& object) {
  Figure figure;
  figure.row = object.at("row").string();
  figure.metric.name = object.at("metric").string();
  figure.location = read_location(object);
  const JsonValue* reasons = nullptr;
  for (const JsonValue& member : object.members()) {
    const std::string_view key = member.key();
    // clang-format off
    if (key == "suite") figure.suite = member.string();
    else if (key == "unit") figure.metric.unit = member.string();
    else if (key == "better") figure.metric.better = read_enum(member, parse_better);
    else if (key == "value") figure.value = member.number();
    else if (key == "baseline") figure.baseline = member.number();
    else if (key == "verdict") figure.verdict = read_enum(member, parse_verdict);
    else if (key == "samples") figure.samples = member.numbers();
    else if (key == "tolerance") figure.limits.tolerance = member.finite_number();
    else if (key == "min_delta") figure.limits.min_delta = member.finite_number();
    else if (key == "report_only") figure.limits.report_only = member.boolean();
    else if (key == "benchmark") figure.benchmark = member.string();
    else if (key == "full_name") figure.full_name = FullName(member.string());
    else if (key == "method") figure.metric.method = member.string();
    else if (key == "stddev") figure.stddev = member.number();
    else if (key == "outliers_dropped") figure.outliers_dropped = member.whole_number();
    else if (key == "settled") figure.settled = member.boolean();
    else if (key == "baseline_samples") figure.baseline_samples = member.numbers();
    else if (key == "paired") figure.paired = read_paired(member);
    else if (key == "comparisons") figure.comparisons = read_comparisons(member);
    else if (key == "causes") figure.attribution = std::make_shared<Attribution>(read_attribution(object));
    else if (key == "note") figure.note = member.string();
    else if (key == "reasons") reasons = &member;
    // clang-format on
  }
  if (reasons != nullptr) read_reasons(object, *reasons, figure);
  return figure;
}

Location read_location(const JsonValue& object) {
  Location location;
  if (const JsonValue* const file = object.find("file")) location.file = file->string();
  if (const JsonValue* const line = object.find("line")) location.line = line->whole_number();
  return location;
}

std::vector<Figure> read_replay_report(std::string_view text, std::string_view file) {
  std::vector<Figure> figures;
  const auto add = [&](const JsonValue& entry) { figures.push_back(read_figure(entry)); };
  if (!read_json_entries({text, file}, "figures", add)) {
    fail_at(file, 1, "not what `benchgate replay --json` prints: it has no 'figures'");
  }
  return figures;
}

}  // namespace benchgate::formats
