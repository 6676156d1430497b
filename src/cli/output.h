// What the subcommands print: text, JSON, warnings, progress and results.
#pragma once

#include <string_view>

#include "model/results.h"

namespace benchgate::cli {

// These write to standard output; a failure to do so is an Error.

/// Text for people. What a CI server or CTest would obey is shown as text.
void print(std::string_view text);
/// JSON. What a CI server or CTest would obey is spelt with an escape.
void print_json(std::string_view json);
/// What must stay as it is: another format for machines, or Benchgate's tags to CTest.
void print_verbatim(std::string_view text);

/// Text for people, on standard error.
void print_error(std::string_view text);

/// Writes each as a line on standard error.
void warn(const std::vector<std::string>& warnings);

/// True on a terminal, unless NO_COLOR is set.
bool colour_wanted();

/// Shows on standard error what is going on. A terminal gets one line, which is redrawn and at last
/// wiped. Anything else gets plain lines.
class ProgressLine {
 public:
  ProgressLine();
  ProgressLine(const ProgressLine&) = delete;
  ~ProgressLine() { wipe(); }

  /// Always shown.
  void show_step(std::string_view text);
  /// Without a terminal, it is shown only after some seconds of silence.
  void remind(std::string_view text);
  /// Shown only on a terminal.
  void draw(std::string_view text) const;
  void wipe() const { draw(""); }

 private:
  bool is_live_;
  Milliseconds last_line_;
};

/// Prints the results as results.json or as a table, and gives their exit status.
int print_results(const Results& results, bool json);

}  // namespace benchgate::cli
