// Other tools' reports as figures. docs/lookup/formats.md says what each format gives.
#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "model/figure.h"

namespace benchgate::formats {

/// Which part of a report to read.
struct Selection {
  /// Globs of the metrics to keep. With none, a format gives its usual metrics; some others, such
  /// as `cpu_ms`, come only when a glob names them. A failed case is always kept.
  std::vector<std::string> metrics;
  /// When set, only this Google Benchmark case or Catch2 test case. A Catch2 test case that holds
  /// no benchmark then gives one absent figure, with the reason in its note.
  std::string only_case;
  /// A Google Benchmark case's CPU time stands for its real time.
  bool by_cpu_time = false;
};

std::vector<std::string> format_names();

/// The format's name, or nothing when the text is in none of them.
std::optional<std::string> detect_format(std::string_view text);

/// The report's figures, in rows named `<benchmark>/<case>`, or `<case>` when `benchmark` is empty.
/// A failed case is a figure with the verdict `error`; a skipped one has a note and no value.
/// A report that can't be read, or has no case, is an Error that names `file`.
/// The text may be in any encoding that `decode_text` reads, coloured, and amid other output.
std::vector<Figure> read_figures(std::string_view format, std::string_view text,
                                 std::string_view file, std::string_view benchmark,
                                 const Selection& selection = {});

/// The figures that `benchgate replay --json` printed. Any other text is an Error that names
/// `file`.
std::vector<Figure> read_replay_report(std::string_view text, std::string_view file);

}  // namespace benchgate::formats
