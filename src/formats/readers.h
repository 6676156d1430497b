// What the readers behind formats.h share. docs/architecture.md shows how to add one.
#pragma once

#include <cstddef>
#include <optional>
#include <string>
#include <string_view>
#include <unordered_map>
#include <vector>

#include "formats/formats.h"
#include "formats/harness.h"
#include "model/figure.h"
#include "model/unit.h"

namespace benchgate::formats {

/// A tool's output as UTF-8 with "\n" line ends and no colour, copied only if that changes it.
class ToolOutput {
 public:
  ToolOutput(std::string_view bytes, std::string_view file);
  ToolOutput(const ToolOutput&) = delete;
  ToolOutput& operator=(const ToolOutput&) = delete;

  [[nodiscard]] std::string_view text() const { return text_; }
  [[nodiscard]] std::string_view file() const { return file_; }
  [[nodiscard]] std::size_t last_line() const;

  /// Calls `visit(line, number)` for each line.
  template <typename Visit>
  void each_line(Visit visit) const {
    std::size_t number = 0;
    for (std::string_view rest = text_; !rest.empty();) {
      const std::string_view line = take_line(rest, ++number);
      visit(line, number);
    }
  }

 private:
  std::string_view take_line(std::string_view& rest, std::size_t number) const;

  std::string cleaned_;
  std::string_view text_;
  std::string_view file_;
};

/// `value` times `factor`. A factor such as 1e-6 is not exact, so 10 ns is divided into 1e-5 ms.
double scaled(double value, double factor);

/// What a report says of one metric of one case.
struct Reported {
  std::vector<double> samples;
  std::optional<double> median;
  std::optional<double> mean;
  std::optional<double> stddev;
  /// The step in which the tool counts, in the figure's unit. A change of one step is only
  /// rounding.
  double step = 0;

  [[nodiscard]] bool has_value() const { return !samples.empty() || median || mean; }
  void scale(double factor);
};

/// A metric `on_request` is given only when the selection names it.
enum class Offered { always, on_request };

/// Gathers a reader's figures, case by case.
class FigureList {
 public:
  FigureList(std::string_view benchmark, const Selection& selection)
      : benchmark_(benchmark), selection_(selection) {}

  [[nodiscard]] const Selection& selection() const { return selection_; }
  [[nodiscard]] bool wants(std::string_view metric, Offered offered) const;
  /// The names of the metrics that the selection turned away.
  [[nodiscard]] const std::vector<std::string>& refused() const { return refused_; }
  void reserve(std::size_t cases);

  /// The row of the first case of this name.
  [[nodiscard]] std::string row_name(std::string_view name) const;
  /// The row of a further case. A second case of one name is `name#2`. The figures that
  /// follow get the pattern `full_name`.
  std::string new_row(std::string_view name, std::string_view full_name = "");
  /// The benchmark's own row, or `fallback` when there is no benchmark.
  [[nodiscard]] std::string own_row(std::string_view fallback) const;

  void add(std::string_view row, Metric metric, Reported reported,
           Offered offered = Offered::always, std::string note = {});
  void add_failure(std::string_view row, Metric metric, std::string_view cause);
  void add_skipped(std::string_view row, std::string_view reason);

  std::vector<Figure> take() { return std::move(figures_); }

 private:
  Figure& append(std::string_view row, Metric metric);

  std::string benchmark_;
  const Selection& selection_;
  std::unordered_map<std::string, int> name_uses_;
  FullName full_name_;
  std::vector<Figure> figures_;
  std::vector<std::string> refused_;
};

Metric time_metric(std::string name = "time_ms");

/// The column for a value that is known by its unit alone; `unit.scale` converts values to it.
Metric metric_for_unit(const Unit& unit);

/// The column for one of the units in a line of Go's.
Metric go_metric(std::string_view written);

/// A time, a size, a rate, or a common plain unit such as "%". Any other is likely a slip, which
/// would leave its figure unjudged for good.
bool is_known_unit(const Unit& unit);

/// The words of a line, apart by spaces or tabs.
std::vector<std::string_view> fields_of(std::string_view line);

bool is_whole_number(std::string_view text);

inline constexpr std::string_view locale_hint =
    "a locale such as de_DE makes a program write decimal commas, so run it with LC_ALL=C";

/// `why_not_a_number` for what a program wrote.
std::string why_not_a_reported_number(std::string_view text);

std::unique_ptr<const Harness> catch2_harness(std::string help);
std::unique_ptr<const Harness> google_benchmark_harness(std::string help);

bool looks_like_go(std::string_view text);
bool looks_like_google_benchmark(std::string_view text);
bool looks_like_hyperfine(std::string_view text);
bool looks_like_phases(std::string_view text);

void read_catch2(const ToolOutput& output, FigureList& figures);
void read_custom_json(const ToolOutput& output, FigureList& figures);
void read_go(const ToolOutput& output, FigureList& figures);
void read_google_benchmark(const ToolOutput& output, FigureList& figures);
void read_hyperfine(const ToolOutput& output, FigureList& figures);
void read_nanobench(const ToolOutput& output, FigureList& figures);
void read_phases(const ToolOutput& output, FigureList& figures);

}  // namespace benchgate::formats
