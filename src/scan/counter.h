// Exact counts, and runs in execution traces, from streams of any size. A preset is a ready-made
// rule for one kind of trace.
#pragma once

#include <cstddef>
#include <functional>
#include <memory>
#include <string>
#include <string_view>
#include <vector>

#include "model/error.h"
#include "model/source.h"
#include "scan/run_tracker.h"

namespace benchgate::scan {

std::vector<std::string> preset_names();

/// The rule with its preset's settings wherever it has none of its own.
CountRule with_preset(CountRule rule);

/// A file is fed as `output`.
enum class Stream { output, errors };

/// Bad JSON or another HEADER: the faults that OPTIONAL turns into an absent figure.
class UnreadableOutput : public Error {
 public:
  using Error::Error;
};

struct Count {
  struct Shown {
    std::string label;
    std::size_t value = 0;
  };

  std::size_t value = 0;
  /// One for each SHOW.
  std::vector<Shown> shown;
  /// The first few things counted, one a line: "trace.txt:12: …". Empty for a count of 0.
  std::string places;
  /// When scanning: the groups of `output`, then those of `errors`.
  std::vector<GroupTally> groups;

  /// "4 compiled, 1 interpreted"
  [[nodiscard]] std::string shown_text() const;
};

/// Counts by a rule. Each stream has its own lines, line numbers and runs, so the way in which
/// two pipes happen to interleave changes nothing.
class Counter {
 public:
  enum class Role { plain, marked, ends_run };
  using Observer = std::function<void(std::string_view line, std::size_t number, Role role)>;

  /// A rule that makes no sense is an Error. `source_name` is the file's path or the program's
  /// name; the observer sees each selected line.
  Counter(const CountRule& rule, const std::string& source_name, Observer observer = {});
  Counter(Counter&& other) noexcept;
  Counter& operator=(Counter&& other) noexcept;
  ~Counter();

  /// Throws only past a limit. Other faults wait for `finish`, so that a program's crash can be
  /// reported in place of the output that it cut short.
  void feed(Stream stream, std::string_view chunk);
  /// An Error when the input is not in the shape that the rule expects.
  Count finish();

 private:
  class State;
  std::unique_ptr<State> state_;
};

/// NAME=value entries that ask a program for plain output. They go before the user's own.
std::vector<std::string> colourless_environment();

}  // namespace benchgate::scan
