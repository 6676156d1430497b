// Everything that one test, or one whole `ctest` run, found.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "model/figure.h"

namespace benchgate {

/// Where figures were measured. An empty field is unknown, and matches any other.
struct Origin {
  /// The kind of machine: "x86_64, AMD EPYC, 2 cores".
  std::string machine;
  std::string config;
  std::string compiler;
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
};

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
  std::vector<Figure> figures;
  std::vector<GuardResult> guards;
  std::vector<Problem> problems;
  /// Remarks that fail nothing.
  std::vector<std::string> notes;

  [[nodiscard]] int count(Verdict verdict) const;
  /// 0 fine, 1 a regression or a failed guard, 2 an error or a problem.
  [[nodiscard]] int exit_status() const;
  [[nodiscard]] bool failed() const { return exit_status() != 0; }
  /// Takes the other's figures, guards, problems and notes.
  void append(Results other);
};

/// "3 ok, 1 regressed, 0 unjudged; 2 guards held". The unjudged are always counted.
std::string tally(const Results& results);

}  // namespace benchgate
