// Everything that one test, or one whole `ctest` run, found.
#pragma once

#include <cstdint>
#include <map>
#include <optional>
#include <string>
#include <vector>

#include "model/figure.h"
#include "model/time_spent.h"

namespace benchgate {

/// How long a host took for each of a few fixed jobs, in ms, by the job's name.
using Yardstick = std::map<std::string, double>;

/// Where figures were measured. An empty field is unknown, and matches any other.
struct Origin {
  /// The kind of machine: "x86_64, AMD EPYC, 2 cores".
  std::string machine;
  std::string config;
  std::string compiler;
  Yardstick yardstick;

  /// For one field of two origins. An empty field is unknown, and matches any other.
  static bool differ(const std::string& a, const std::string& b);
  /// The machine and the configuration, as far as they are known.
  [[nodiscard]] std::string kind_in_words() const;
};

struct GuardResult {
  std::string suite;
  std::string name;
  /// A skipped guard has not failed, so it has `passed` too.
  bool passed = false;
  bool skipped = false;
  std::string message;
  Location location;
};

/// A failure that belongs to no figure or guard: a set-up, the reference build, a refused save.
struct Problem {
  /// Empty when it concerns the whole run.
  std::string suite;
  std::string name;
  std::string message;
  /// The problem is only that figures could not be judged. They were measured well, so they may
  /// still be saved.
  bool of_judging = false;
};

/// A setting that decides verdicts, and that the reference declares otherwise. It fails nothing.
struct GateChange {
  std::string suite;
  /// "benchmark parse", "guard jitted" or "suite main".
  std::string subject;
  /// A keyword. Empty when the subject itself was removed.
  std::string setting;
  std::string before;
  std::string now;

  bool operator==(const GateChange&) const = default;
};

/// Only in a check can a comparison fail.
enum class Mode { check, run, save };
enum class RunOutcome { passed, inconclusive, failed };

std::string_view to_string(Mode mode);
std::string_view to_string(RunOutcome outcome);
std::optional<Mode> parse_mode(std::string_view text);

/// Part `index`, from 1, of `count`.
struct Shard {
  int index = 1;
  int count = 1;
};

struct Results {
  Origin origin;
  std::string commit;
  std::int64_t unix_time = 0;
  /// What the figures were compared with, when that is not the baseline file.
  std::string against;
  std::optional<Shard> shard;
  /// The work tree had changes that `commit` lacks.
  bool dirty = false;
  /// Absent in a file that doesn't record it.
  std::optional<Mode> mode;
  /// The variables that replaced the declared limits, such as BENCHGATE_TOLERANCE, by name.
  std::map<std::string, std::string> overrides;
  std::vector<Figure> figures;
  std::vector<GuardResult> guards;
  std::vector<Problem> problems;
  std::vector<GateChange> gate_changes;
  /// Remarks that fail nothing.
  std::vector<std::string> notes;
  TimeSpent time_spent{};

  [[nodiscard]] int count(Verdict verdict) const;
  /// 0 fine, 1 a regression or a failed guard, 2 an error or a problem.
  [[nodiscard]] int exit_status() const;
  [[nodiscard]] bool failed() const { return exit_status() != 0; }
  /// A check that has not failed is inconclusive when it compared nothing, or when a figure that
  /// it left unjudged looks worse than its limit or got no time at all.
  [[nodiscard]] RunOutcome outcome() const;
  /// Takes the other's figures, guards, problems, gate changes, notes and time.
  void append(Results other);
};

/// "1 regressed, 3 ok, 2 unchanged, 0 unjudged; 2 guards held". The unjudged are always counted.
std::string tally(const Results& results);

}  // namespace benchgate
