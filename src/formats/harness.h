// A harness is a library, such as Google Benchmark, whose programs list their cases and run them
// one by one. This is all that the rest of Benchgate knows of one. Nothing here runs a program.
#pragma once

#include <map>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "model/unit.h"

namespace benchgate::formats {

/// The first repetition of a case.
struct CaseRun {
  /// As `fixed_iterations` takes them.
  long iterations = 1;
  /// Of one iteration. NaN where the report has none.
  double real_ms = 0;
  double cpu_ms = 0;
};

/// Each function takes a whole command, with the user's own arguments and any emulator, and gives
/// it back changed, so that calls chain. The user's arguments stay unless they would clash.
class Harness {
 public:
  using Words = std::vector<std::string>;

  struct Traits {
    /// Each case gives one row, of its own name. Otherwise it may give several, or none.
    bool case_is_a_row = false;
    /// A case is one loop between two readings of the clocks, and `case_runs` tells of that loop.
    bool times_one_loop = false;
    /// Even a whole run's command can't be written without the program's help.
    bool needs_help = false;
  };

  /// Null if the format is no harness's. `help` is the standard output of the command with `--help`
  /// added, which tells the release.
  static std::unique_ptr<const Harness> of(std::string_view format, std::string help = {});

  Harness(Traits its_traits, std::string help) : traits(its_traits), help_(std::move(help)) {}
  Harness(const Harness&) = delete;
  virtual ~Harness() = default;

  /// Whether the program's help shows the harness's flags. A wrapper script may not pass them on.
  [[nodiscard]] virtual bool takes_flags() const = 0;

  /// Writes the report to `file`, for `read_figures`.
  [[nodiscard]] virtual Words reporting_to(Words command, const std::string& file) const = 0;
  /// Prints the cases. Its exit status may be their number, so only a signal is a failure.
  [[nodiscard]] virtual Words listing(Words command) const = 0;
  /// Prints no case, which shows what else the program prints.
  [[nodiscard]] Words empty_listing(Words command) const;
  /// The distinct cases, from the standard output of those two commands.
  [[nodiscard]] Words cases_in(std::string_view listing, std::string_view empty_listing = {}) const;
  /// Runs this case alone, or as nearly as the flags allow: Selection::only_case drops the rest.
  [[nodiscard]] virtual Words only_case(Words command, const std::string& name,
                                        const Words& all_cases) const = 0;

  /// One quick repetition of each case, of about `each` where that can be said.
  [[nodiscard]] virtual Words short_run(Words command, Milliseconds each) const = 0;
  /// Each repetition takes about `each`, where that can be said.
  [[nodiscard]] virtual Words lasting(Words command, Milliseconds) const { return command; }
  /// One repetition of exactly `count` iterations, if this release can.
  [[nodiscard]] virtual std::optional<Words> fixed_iterations(const Words&, long) const {
    return {};
  }
  /// The `each` of a `short_run` at which both sides time the case at the same moment.
  [[nodiscard]] virtual std::optional<Milliseconds> aligned_length(const CaseRun&) const {
    return {};
  }

  /// The report's runs, by case. A failed case, or one that reports only aggregates, has none.
  [[nodiscard]] virtual std::map<std::string, CaseRun> case_runs(std::string_view /*report*/,
                                                                 std::string_view /*file*/) const {
    return {};
  }
  /// Whether the case is timed by another clock than that of one thread's CPU time.
  [[nodiscard]] virtual bool has_own_clock(std::string_view /*name*/) const { return true; }

  const Traits traits;

 protected:
  /// By default one a line, without the lines that the program prints around any list.
  [[nodiscard]] virtual Words names_in(std::string_view listing,
                                       std::string_view empty_listing) const;

  [[nodiscard]] const std::string& help() const { return help_; }
  [[nodiscard]] bool help_has(std::string_view text) const {
    return help_.find(text) != help_.npos;
  }
  static Words followed_by(Words command, const Words& more);

 private:
  std::string help_;
};

}  // namespace benchgate::formats
