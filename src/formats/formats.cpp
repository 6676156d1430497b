#include "formats/formats.h"

#include <algorithm>
#include <cmath>

#include "formats/json.h"
#include "formats/readers.h"
#include "model/error.h"
#include "model/text.h"

namespace benchgate::formats {
namespace {

bool looks_like_catch2(std::string_view text) {
  return text.find("<Catch2TestRun") != text.npos || text.find("<Catch ") != text.npos ||
         text.find("<Catch>") != text.npos;
}

bool looks_like_nanobench(std::string_view text) {
  return has_json_key(text, "results") &&
         (has_json_key(text, "median(elapsed)") || has_json_key(text, "epochs"));
}

bool looks_like_custom_json(std::string_view text) {
  // Benchgate's own results have the same keys, and "figures" besides.
  return has_json_key(text, "name") &&
         (has_json_key(text, "value") || has_json_key(text, "unit")) &&
         !has_json_key(text, "figures");
}

struct Format {
  std::string_view name;
  bool (*recognises)(std::string_view text);
  void (*read)(const ToolOutput& output, FigureList& figures);
  /// How to make the tool write it.
  std::string_view source;
  /// Null unless the tool's programs can run their cases one by one.
  std::unique_ptr<const Harness> (*harness)(std::string help) = nullptr;
};

// In the order of detection: a later format's marks may be chatter around an earlier one.
constexpr Format known_formats[] = {
    {"google-benchmark", looks_like_google_benchmark, read_google_benchmark,
     "the JSON or CSV of --benchmark_out=FILE", google_benchmark_harness},
    {"catch2", looks_like_catch2, read_catch2, "the XML of --reporter xml, with a BENCHMARK in it",
     catch2_harness},
    {"nanobench", looks_like_nanobench, read_nanobench, "what templates::json() renders"},
    {"hyperfine", looks_like_hyperfine, read_hyperfine,
     "what --export-json or --export-csv writes"},
    {"go", looks_like_go, read_go, "the output of go test -bench, with or without -json"},
    {"phases", looks_like_phases, read_phases,
     "lines such as '[*] parse 1 12.30ms', or the output of -ftime-report"},
    {"custom-json", looks_like_custom_json, read_custom_json,
     R"([{"name": "...", "unit": "ms", "value": 1.5}])"}};

const Format* recognise(std::string_view text) {
  const auto* const found = std::ranges::find_if(
      known_formats, [&](const Format& format) { return format.recognises(text); });
  return found == std::end(known_formats) ? nullptr : found;
}

[[noreturn]] void refuse_empty_report(const Format& format, const ToolOutput& output,
                                      const FigureList& list) {
  if (!list.refused().empty()) {
    fail("{}: no metric matches '{}'; there are: {}", output.file(),
         join(list.selection().metrics, "' or '"), join(list.refused(), ", "));
  }
  if (!list.selection().only_case.empty()) {
    fail("{}: the case '{}' was not run; is the list of cases out of date?", output.file(),
         list.selection().only_case);
  }
  fail_at(
      output.file(), output.last_line(), "{}; the format {} is {}",
      trim(output.text()).empty() ? "it is empty, so there are no cases" : "no cases were found",
      format.name, format.source);
}

/// A locale breaks JSON in many ways, and the first fault is seldom the one that shows the cause.
void refuse_decimal_commas(const ToolOutput& output) {
  const std::string_view text = output.text();
  for (std::size_t at = 0; (at = text.find("\":", at)) != text.npos;) {
    const bool within_string = at > 0 && text[at - 1] == '\\';
    at += 2;
    constexpr std::size_t longest_number = 60;
    std::string_view number = cut_at_unit(text.substr(at, longest_number)).number;
    if (number.ends_with(',')) number.remove_suffix(1);
    if (within_string || number.find(',') == number.npos) continue;
    fail_at(output.file(), line_at(text, at), "{}", why_not_a_reported_number(number));
  }
}

void refuse_overflow(const std::vector<Figure>& figures, std::string_view file) {
  const auto finite = [](double number) { return std::isfinite(number); };
  for (const Figure& figure : figures) {
    if (!finite(figure.value.value_or(0)) || !std::ranges::all_of(figure.samples, finite)) {
      fail("{}: {} is too large for a number", file, figure.name());
    }
  }
}

}  // namespace

std::vector<std::string> format_names() {
  std::vector<std::string> names;
  for (const Format& format : known_formats) names.emplace_back(format.name);
  return names;
}

std::optional<std::string> detect_format(std::string_view text) {
  const Format* const format = recognise(ToolOutput(text, "").text());
  return format == nullptr ? std::nullopt : std::optional<std::string>(format->name);
}

std::unique_ptr<const Harness> Harness::of(std::string_view format, std::string help) {
  const auto* const found = std::ranges::find(known_formats, format, &Format::name);
  const bool is_harness = found != std::end(known_formats) && found->harness != nullptr;
  return is_harness ? found->harness(std::move(help)) : nullptr;
}

std::vector<Figure> read_figures(std::string_view format, std::string_view text,
                                 std::string_view file, std::string_view benchmark,
                                 const Selection& selection) {
  const auto* const chosen = std::ranges::find(known_formats, format, &Format::name);
  if (chosen == std::end(known_formats)) {
    fail("there is no format '{}'; use one of: {}", format, join(format_names(), ", "));
  }
  const ToolOutput output(text, file);
  FigureList list(benchmark, selection);
  try {
    chosen->read(output, list);
    std::vector<Figure> figures = list.take();
    if (figures.empty()) refuse_empty_report(*chosen, output, list);
    refuse_overflow(figures, file);
    return figures;
  } catch (const Error& error) {
    const Format* const likelier = recognise(output.text());
    if (likelier == chosen) refuse_decimal_commas(output);
    if (likelier == nullptr || likelier == chosen) throw;
    fail("{}; this looks like the format {}, not {}", error.what(), likelier->name, format);
  }
}

}  // namespace benchgate::formats
