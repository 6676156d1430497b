// JSON written by RapidJSON as it is made, so that a million figures need no tree.
#pragma once

#include <functional>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "model/text.h"

namespace benchgate::formats {

/// Text that is not valid UTF-8 gets U+FFFD, and an absent or infinite number is null.
class JsonOutput {
 public:
  /// What goes between the items of a list or an object.
  enum class Layout { tight, spaced, one_a_line };

  /// Only a file that the runner alone reads keeps the `console_only` parts of its strings.
  enum class Audience { anyone, runner };

  /// `sink` gets the text in pieces, which never end within a string. The last one comes when the
  /// outermost value is complete.
  explicit JsonOutput(TextSink sink, Audience audience = Audience::anyone);
  JsonOutput(const JsonOutput&) = delete;
  JsonOutput& operator=(const JsonOutput&) = delete;
  ~JsonOutput();

  /// Starts a member, whose value is written next.
  JsonOutput& key(std::string_view name);
  void value(std::string_view text);
  void value(std::optional<double> number);
  void flag(bool state);
  void rounded(double number, int digits);
  void object(const std::function<void()>& write_members, Layout layout = Layout::spaced);
  void list(const std::function<void()>& write_elements, Layout layout = Layout::spaced);

  template <typename T>
  void value(const std::vector<T>& items) {
    list([&] {
      for (const T& item : items) value(item);
    });
  }
  /// One a line, so that the file reads and compares well.
  template <typename T, typename WriteMembers>
  void objects(const std::vector<T>& items, WriteMembers write_members) {
    const auto write_elements = [&] {
      for (const T& item : items) object([&] { write_members(*this, item); });
    };
    list(write_elements, Layout::one_a_line);
  }

  template <typename T>
  void put(std::string_view name, const T& item) {
    key(name).value(item);
  }
  void put_flag(std::string_view name, bool state) { key(name).flag(state); }
  void put_if_set(std::string_view name, const std::string& text) {
    if (!text.empty()) put(name, text);
  }

 private:
  struct Writer;
  std::unique_ptr<Writer> writer_;
  Audience audience_;
};

/// The one value that `write` writes, and a newline.
std::string json_text(const std::function<void(JsonOutput&)>& write);

}  // namespace benchgate::formats
