// One way of getting figures, with every setting resolved.
#pragma once

#include <functional>
#include <memory>
#include <optional>
#include <string>
#include <variant>
#include <vector>

#include "model/command.h"
#include "model/figure.h"
#include "model/unit.h"

namespace benchgate {

/// What to count in a program's output or in a file, in the user's own words.
struct CountRule {
  std::string pattern;             ///< COUNT <regex>
  std::string expect;              ///< EXPECT <regex>
  std::string json;                ///< COUNT_JSON <key>=<value>
  std::string header;              ///< HEADER <key>=<value>
  std::string preset;              ///< PRESET <name>
  std::vector<std::string> where;  ///< WHERE <field>=<regex>
  std::vector<std::string> mark;   ///< MARK <field>=<regex>
  std::string run_length;          ///< RUN_LENGTH: "6" or "6+"
  std::string group_by;            ///< GROUP_BY <field>
  std::vector<std::string> show;   ///< SHOW <label>=<regex>

  /// Whether the pattern is a trace's line format, which some line must then match.
  [[nodiscard]] bool scans() const {
    return !(preset.empty() && where.empty() && mark.empty() && run_length.empty() &&
             group_by.empty());
  }
  [[nodiscard]] bool empty() const { return *this == CountRule{}; }
  bool operator==(const CountRule&) const = default;
};

enum class Statistic { median, mean, min };
enum class Pairing { automatic, alternate, lockstep, shared_core };
enum class LayoutUse { confirm, always, off };
enum class Growth { constant, log_n, n, n_log_n, n_squared, n_cubed };

std::string_view to_string(Growth growth);
std::string_view to_string(Statistic statistic);
std::string_view to_string(Pairing pairing);
// These throw an Error that lists the choices.
Statistic parse_statistic(std::string_view text);
Pairing parse_pairing(std::string_view text);
LayoutUse parse_layout_use(std::string_view text);
Growth parse_growth(std::string_view text);

/// What is absent here has a default that depends on the kind of source.
struct Sampling {
  std::optional<long> trials;
  std::optional<long> warmup;
  std::optional<Milliseconds> min_time;
  Milliseconds max_time{30'000};
  /// Whether the user set `max_time`. Then it bounds every run and link, while the default only
  /// stops a comparison that is still undecided.
  bool max_time_is_set = false;
  std::optional<long> reps;
  long max_reps = 1'000'000'000;
  long max_rounds = 5;
  long retries = 1;
  Pairing pairing = Pairing::automatic;
  LayoutUse layouts = LayoutUse::confirm;
  bool match_draws = true;

  [[nodiscard]] std::optional<Milliseconds> time_limit() const {
    return max_time_is_set ? std::optional(max_time) : std::nullopt;
  }
};

struct ToleranceRule {
  double share = 0;
  std::string figures = "*";
};

/// What the user said about a column. In each list the first entry that fits applies.
struct Column {
  /// Empty for the settings of the columns that no METRIC describes.
  std::string name;
  std::string rows = "*";
  std::optional<std::string> unit;
  std::optional<Better> better;
  std::optional<Statistic> statistic;
  std::optional<double> max_stddev;
  std::vector<ToleranceRule> tolerances;
  std::vector<Quantity> min_deltas;
  std::vector<std::string> report_only;
};

/// MEASURE: Benchgate measures the program. The names are rows of measure/measures.cpp.
struct Measured {
  std::vector<std::string> measures;
  /// For `size`, which has no command: the program or the library to read.
  std::string file;
};

/// COUNT, COUNT_JSON and PRESET.
struct Counted {
  CountRule rule;
  /// Empty to count in the program's output.
  std::string file;
};

/// FORMAT: the report of another tool.
struct ToolFormat {
  /// What a Google Benchmark or Catch2 program has told of itself.
  struct Listing {
    std::optional<std::string> help;
    std::optional<std::vector<std::string>> cases;
  };

  std::string name;
  /// Set to run one case of such a program.
  std::string only_case;
  /// Copies of a source share it, so that the program is asked once.
  std::shared_ptr<Listing> listing = std::make_shared<Listing>();
};

/// PARSE and ROW.
struct LinePattern {
  std::string pattern;
  std::string row_template;
  std::string thousands_separator;
};

/// TRACE: the program is `benchgate replay`.
struct Replay {};

/// The program reports its own figures, so its rows and columns are only known once it has run.
struct SelfReported {
  using Reader = std::variant<ToolFormat, LinePattern, Replay>;

  Reader reader;
  /// Empty to read the program's output.
  std::string output_file;
  std::vector<std::string> excluded_rows;
  std::vector<std::string> kept_metrics;
};

/// SUM.
struct Summed {
  std::string glob;
};

struct Source {
  using Kind = std::variant<Measured, Counted, SelfReported, Summed>;

  Kind kind;
  std::string benchmark;
  /// The name of its one column, where a METRIC gave it one.
  std::string metric;
  /// ROWS: a glob of the rows that get this column, in place of the benchmark's own row.
  std::string rows;
  /// The rows that match `rows`. They are known once the benchmark's other sources have run.
  std::vector<std::string> matched_rows;

  Command command;
  Command prepare;
  std::string verify;
  bool same_output = false;
  bool optional = false;
  /// Set only for the reference, whose row names may hold its own paths. Gives the candidate's name
  /// for such a row.
  std::function<std::string(const std::string&)> rename_row;

  Sampling sampling;
  Column defaults;
  std::vector<Column> columns;

  /// Its kind, or its kind's reader, if that is a T. Else null.
  template <typename T>
  [[nodiscard]] const T* as() const {
    if constexpr (std::is_convertible_v<T, SelfReported::Reader>) {
      return as<SelfReported>() ? std::get_if<T>(&as<SelfReported>()->reader) : nullptr;
    } else {
      return std::get_if<T>(&kind);
    }
  }
  /// The same source for one case of its ToolFormat.
  [[nodiscard]] Source for_case(const std::string& name) const;
  /// Empty unless `for_case` chose one.
  [[nodiscard]] std::string only_case() const;
  /// Whether a ROW template names its rows, which can then be any.
  [[nodiscard]] bool has_row_template() const;
  [[nodiscard]] bool has_reps() const;
  /// Whether it runs a program whose output is an answer, and holds no figures.
  [[nodiscard]] bool prints_an_answer() const { return as<Measured>() && !command.empty(); }
  [[nodiscard]] const Column& column_of(const Figure& figure) const;
  [[nodiscard]] Statistic statistic_of(const Figure& figure) const {
    return column_of(figure).statistic.value_or(Statistic::median);
  }
  /// Gives the figures the user's unit, direction and limits. With `matched_rows`, it first copies
  /// them into each of those rows.
  [[nodiscard]] std::vector<Figure> described(std::vector<Figure> figures) const;
};

/// The command with a number in place of each `{reps}`.
Command with_reps(Command command, long reps);

}  // namespace benchgate
