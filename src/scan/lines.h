// The lines of a stream of any size, and which of them count.
#pragma once

#include <cstddef>
#include <functional>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "formats/pattern.h"
#include "model/source.h"
#include "model/text.h"
#include "scan/assignment.h"

namespace benchgate::scan {

/// Cuts a stream's chunks into clean lines, holding one line at most. As with `decode_text`, the
/// encoding and the line ends don't matter; colour codes are dropped too.
class LineStream {
 public:
  /// Gets a line, without its end, and its number from 1.
  using Sink = std::function<void(std::string_view, std::size_t)>;

  /// `name` stands for the stream in errors.
  LineStream(std::string name, Sink sink);

  /// A line over `max_line_bytes` is an Error.
  void feed(std::string_view chunk);
  /// Hands over a last line that has no end.
  void finish();

 private:
  void split_any_ends(std::string_view text);
  void split_newlines(std::string_view text);
  void hold(std::string_view part);
  void emit(std::string_view line, bool maybe_coloured);

  std::string name_;
  Sink sink_;
  TextDecoder decoder_;
  std::string partial_line_;
  std::size_t lines_ = 0;
  bool after_return_ = false;
};

/// Sorts single lines by a rule's COUNT, WHERE, MARK and GROUP_BY.
class LineSelector {
 public:
  /// Each kind implies those before it, `foreign` apart. With no MARK, a selected line is marked.
  enum class Kind { foreign, in_format, selected, marked };

  explicit LineSelector(const CountRule& rule);

  Kind classify(std::string_view line);
  /// The GROUP_BY field of the latest selected line, as a view of it.
  [[nodiscard]] std::string_view group() const;

 private:
  struct Condition {
    int field = 0;
    std::string text;
    /// Absent when the text is a plain word, which is cheaper to compare than to match.
    std::optional<formats::Pattern> whole;
  };

  [[nodiscard]] int field_number(const std::string& name, std::string_view keyword) const;
  [[nodiscard]] std::vector<Condition> conditions(const std::vector<std::string>& settings,
                                                  std::string_view keyword) const;
  bool all_hold(std::vector<Condition>& conditions);

  formats::Pattern format_;
  std::vector<Condition> where_;
  std::vector<Condition> mark_;
  std::optional<int> group_field_;
};

/// Whether a line's JSON object has the key with the value. Numbers compare by value, and a key
/// with dots may lead into nested objects. A line that is not a JSON object is an Error.
bool json_line_has(std::string_view line, const Assignment& wanted);

}  // namespace benchgate::scan
