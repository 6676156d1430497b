// Reads JSON as benchmark tools and scripts print it, alone or amid other output. Beyond the
// standard, a number may be spelt in any way that C prints one, such as `-nan` or `Infinity`, and a
// backslash that starts no escape stands for itself.
#pragma once

#include <cstddef>
#include <functional>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "model/error.h"

namespace benchgate::formats {

/// A text that holds JSON, and its name in errors. It must outlive its values.
struct JsonSource {
  std::string_view text;
  std::string_view file;

  [[noreturn]] void refuse(std::size_t offset, std::string_view cause) const;
};

/// Asking a value for another type than its own is an Error with its file and line.
class JsonValue {
 public:
  enum class Type { null, boolean, number, string, list, object };

  [[nodiscard]] bool is(Type type) const { return type_ == type; }
  void expect(Type type) const;
  /// Its name, when it is a member of an object.
  [[nodiscard]] std::string_view key() const { return key_; }
  /// As the source spells it.
  [[nodiscard]] std::string_view written() const {
    return source_->text.substr(start_, end_ - start_);
  }

  [[nodiscard]] const std::string& string() const;
  [[nodiscard]] bool boolean() const;
  /// Absent for null, NaN and Infinity.
  [[nodiscard]] std::optional<double> number() const;
  /// The same, but a negative number is an Error.
  [[nodiscard]] std::optional<double> time() const;
  /// The same, but an absent number is an Error.
  [[nodiscard]] double finite_number() const;
  [[nodiscard]] int whole_number() const;
  /// A list of numbers, without the absent ones.
  [[nodiscard]] std::vector<double> numbers() const;
  [[nodiscard]] std::vector<std::string> strings() const;

  [[nodiscard]] std::span<const JsonValue> elements() const;
  [[nodiscard]] std::span<const JsonValue> members() const;
  /// The object's last member of this name, or null.
  [[nodiscard]] const JsonValue* find(std::string_view key) const;
  /// The same, but a missing member is an Error.
  [[nodiscard]] const JsonValue& at(std::string_view key) const;

  [[noreturn]] void refuse(std::string_view cause) const { source_->refuse(start_, cause); }

 private:
  friend class JsonBuilder;

  Type type_ = Type::null;
  const JsonSource* source_ = nullptr;
  std::size_t start_ = 0;
  std::size_t end_ = 0;
  double number_ = 0;
  std::string key_;
  std::string string_;
  std::vector<JsonValue> children_;
};

/// JSON that is nested deeper than `max_nesting`.
class JsonTooDeep : public Error {
 public:
  using Error::Error;
};

/// The lists and objects that hold a value, the outermost first. Only their type and key are known.
using JsonPath = std::span<const JsonValue>;

/// Sees each value as soon as it is complete, and gives true to leave it out of its parent. A long
/// list is read that way, with one element in memory at a time.
using JsonTaker = std::function<bool(JsonPath parents, const JsonValue& value)>;

/// The value that starts at `offset`. Only white space may follow it, unless `amid_text`.
JsonValue parse_json(const JsonSource& source, const JsonTaker& take = {}, std::size_t offset = 0,
                     bool amid_text = false);

/// JsonTooDeep if the text starts with JSON that is nested beyond the limit. Other faults pass.
void check_json_depth(const JsonSource& source);

/// Whether these are the parents of an element of the list `key` in the outermost object, or of the
/// outermost list when `key` is empty.
bool is_json_list(JsonPath parents, std::string_view key);

/// Calls `read_entry` for each element of the list `key` in each top-level object, or of each
/// top-level list of objects when `key` is empty. Text around these is passed over. False when
/// there is no such list.
bool read_json_entries(const JsonSource& source, std::string_view key,
                       const std::function<void(const JsonValue&)>& read_entry);

/// Whether the text has a JSON member of this name anywhere.
bool has_json_key(std::string_view text, std::string_view key);

}  // namespace benchgate::formats
