#include "formats/json.h"

#include <algorithm>
#include <array>
#include <charconv>
#include <climits>
#include <cmath>
#include <utility>

#include "formats/json_library.h"
#include "model/input_limits.h"
#include "model/text.h"
#include "model/unit.h"

namespace benchgate::formats {
namespace {

bool is_json_space(char c) { return c == ' ' || c == '\n' || c == '\t' || c == '\r'; }

std::size_t next_visible(std::string_view text, std::size_t at) {
  while (at < text.size() && is_json_space(text[at])) ++at;
  return at;
}

char char_at(std::string_view text, std::size_t at) { return at < text.size() ? text[at] : '\0'; }

}  // namespace

void JsonSource::refuse(std::size_t offset, std::string_view cause) const {
  fail_at(file, line_at(text, offset), "{}", printable(cause));
}

void JsonValue::expect(Type type) const {
  if (is(type)) return;
  constexpr std::string_view names[] = {"null",     "true or false", "a number",
                                        "a string", "a list",        "an object"};
  const std::string_view found = written().substr(0, 30);
  refuse(fmt::format("expected {} but found '{}'", names[static_cast<int>(type)],
                     found.substr(0, found.find('\n'))));
}

const std::string& JsonValue::string() const {
  expect(Type::string);
  return string_;
}

bool JsonValue::boolean() const {
  expect(Type::boolean);
  return written() == "true";
}

std::optional<double> JsonValue::number() const {
  if (is(Type::null)) return std::nullopt;
  expect(Type::number);
  return std::isfinite(number_) ? std::optional(number_) : std::nullopt;
}

std::optional<double> JsonValue::time() const {
  const auto value = number();
  if (value && *value < 0) refuse(fmt::format("the time {} is negative", *value));
  return value;
}

double JsonValue::finite_number() const {
  const auto value = number();
  if (!value) refuse("a number is needed here");
  return *value;
}

int JsonValue::whole_number() const {
  return static_cast<int>(std::clamp<double>(finite_number(), INT_MIN, INT_MAX));
}

std::vector<double> JsonValue::numbers() const {
  std::vector<double> values;
  for (const JsonValue& element : elements()) {
    if (const auto value = element.number()) values.push_back(*value);
  }
  return values;
}

std::vector<std::string> JsonValue::strings() const {
  std::vector<std::string> values;
  for (const JsonValue& element : elements()) values.push_back(element.string());
  return values;
}

std::span<const JsonValue> JsonValue::elements() const {
  expect(Type::list);
  return children_;
}

std::span<const JsonValue> JsonValue::members() const {
  expect(Type::object);
  return children_;
}

const JsonValue* JsonValue::find(std::string_view key) const {
  const JsonValue* last = nullptr;
  for (const JsonValue& member : members()) {
    if (member.key() == key) last = &member;
  }
  return last;
}

const JsonValue& JsonValue::at(std::string_view key) const {
  const JsonValue* const member = find(key);
  if (member == nullptr) refuse(fmt::format("this object needs '{}'", key));
  return *member;
}

/// The text as RapidJSON is shown it. Each number appears as `0`, because std::from_chars reads it
/// instead, exactly and in all of C's spellings. Some tools escape too little, so a backslash
/// that starts no escape appears twice, and a control character in a string as its escape.
class JsonInput {
 public:
  using Ch = char;

  JsonInput(std::string_view text, std::size_t offset) : text_(text) { move_to(offset); }

  [[nodiscard]] char Peek() const { return shown_; }
  [[nodiscard]] std::size_t Tell() const { return at_; }
  char Take() {
    const char taken = shown_;
    if (escape_left_ > 0) {
      shown_ = escape_[escape_.size() - escape_left_--];
      return taken;
    }
    in_escape_ = taken == '\\' && !in_escape_;
    if (!in_escape_ || starts_escape()) move_to(next_);
    return taken;
  }

  /// RapidJSON calls this before every token, and never within one.
  friend void SkipWhitespace(JsonInput& in) {
    in.in_string_ = false;
    in.move_to(in.token_start = next_visible(in.text_, in.at_));
    in.number.reset();
    const char c = in.shown_;
    in.in_string_ = c == '"';
    if (c == '"' || c == ':' || c == ',' || c == '\0') return;
    double value = 0;
    const auto [stop, status] =
        std::from_chars(in.text_.data() + in.at_, in.text_.data() + in.text_.size(), value);
    if (status != std::errc()) return;
    in.number = value;
    in.shown_ = '0';
    in.next_ = stop - in.text_.data();
  }

  // RapidJSON compiles calls to these, but makes them only when it parses in place.
  static char* PutBegin() { return nullptr; }
  static void Put(char /*c*/) {}
  static std::size_t PutEnd(char* /*begin*/) { return 0; }

  std::size_t token_start = 0;
  /// The latest token's value, when that is a number.
  std::optional<double> number;

 private:
  void move_to(std::size_t offset) {
    at_ = offset;
    next_ = offset + 1;
    shown_ = char_at(text_, offset);
    escape_left_ = 0;
    if (in_string_ && shown_ > '\0' && shown_ < ' ' && shown_ != '\n') {
      constexpr std::string_view digits = "0123456789abcdef";
      escape_ = {'u', '0', '0', digits[shown_ / 16], digits[shown_ % 16]};
      escape_left_ = escape_.size();
      shown_ = '\\';
    }
  }

  [[nodiscard]] bool starts_escape() const {
    const char kind = char_at(text_, next_);
    if (kind != 'u') return std::string_view("\"\\/bfnrt").find(kind) != std::string_view::npos;
    return text_.substr(next_ + 1, 4).find_first_not_of("0123456789abcdefABCDEF") == text_.npos;
  }

  std::string_view text_;
  std::size_t at_ = 0;
  std::size_t next_ = 0;
  char shown_ = '\0';
  bool in_string_ = false;
  bool in_escape_ = false;
  std::array<char, 5> escape_{};
  std::size_t escape_left_ = 0;
};

/// Makes one value from RapidJSON's events.
class JsonBuilder : public rapidjson::BaseReaderHandler<rapidjson::UTF8<>, JsonBuilder> {
 public:
  JsonBuilder(const JsonSource& source, const JsonTaker& take, std::size_t offset)
      : source_(source), take_(take), in_(source.text, offset) {}

  JsonValue parse() {
    constexpr unsigned flags =
        rapidjson::kParseStopWhenDoneFlag | rapidjson::kParseNumbersAsStringsFlag;
    const rapidjson::ParseResult parsed = rapidjson::Reader().Parse<flags>(in_, *this);
    if (parsed.IsError()) refuse(parsed.Code());
    return std::move(root_);
  }

  [[nodiscard]] std::size_t reached() const { return std::min(in_.Tell(), source_.text.size()); }
  /// After a fault, what was open where it stands.
  [[nodiscard]] JsonPath open() const { return open_; }

  bool Null() { return finish(start(Type::null)); }
  bool Bool(bool /*value*/) { return finish(start(Type::boolean)); }
  bool RawNumber(const char* /*shown*/, rapidjson::SizeType size, bool /*copy*/) {
    if (!in_.number || size != 1) return false;
    JsonValue value = start(Type::number);
    value.number_ = *in_.number;
    return finish(std::move(value));
  }
  bool String(const char* text, rapidjson::SizeType size, bool /*copy*/) {
    JsonValue value = start(Type::string);
    value.string_.assign(text, size);
    return finish(std::move(value));
  }
  bool Key(const char* text, rapidjson::SizeType size, bool /*copy*/) {
    key_.assign(text, size);
    return true;
  }
  bool StartObject() { return enter(Type::object); }
  bool StartArray() { return enter(Type::list); }
  bool EndObject(rapidjson::SizeType /*count*/) { return leave(); }
  bool EndArray(rapidjson::SizeType /*count*/) { return leave(); }

 private:
  using Type = JsonValue::Type;

  JsonValue start(Type type) {
    JsonValue value;
    value.type_ = type;
    value.source_ = &source_;
    value.start_ = in_.token_start;
    value.key_ = std::exchange(key_, {});
    return value;
  }

  bool finish(JsonValue&& value) {
    value.end_ = in_.Tell();
    if (take_ && take_(open_, value)) return true;
    if (open_.empty()) {
      root_ = std::move(value);
    } else {
      open_.back().children_.push_back(std::move(value));
    }
    return true;
  }

  bool enter(Type type) {
    if (std::ssize(open_) == max_nesting) {
      throw JsonTooDeep(fmt::format("{}:{}: nested deeper than the limit of {} levels",
                                    source_.file, line_at(source_.text, in_.token_start),
                                    max_nesting));
    }
    open_.push_back(start(type));
    return true;
  }

  bool leave() {
    JsonValue value = std::move(open_.back());
    open_.pop_back();
    return finish(std::move(value));
  }

  [[noreturn]] void refuse(rapidjson::ParseErrorCode code) const {
    const std::string_view text = source_.text;
    if (next_visible(text, reached()) == text.size()) {
      source_.refuse(text.find_last_not_of(" \t\n"), "the JSON ends too early; was it truncated?");
    }
    const std::size_t at = in_.token_start;
    if (text[at] == '"' && at < reached() && text[reached()] == '\n') {
      source_.refuse(at, "a string is never closed; was the JSON truncated?");
    }
    const std::string_view found = text.substr(at, 30);
    if (in_.number) {
      constexpr std::string_view digits = "0123456789.,";
      const std::size_t first = text.find_last_not_of(digits, at) + 1;
      const std::size_t last = text.find_first_not_of(digits, at);
      if (first + 1 < at) source_.refuse(at, why_not_a_number(text.substr(first, last - first)));
    }
    // JsonBuilder stops the parse only for a bad number, so report that as an invalid value.
    const char* const cause = rapidjson::GetParseError_En(
        code == rapidjson::kParseErrorTermination ? rapidjson::kParseErrorValueInvalid : code);
    source_.refuse(at, fmt::format("the JSON is damaged at '{}': {}",
                                   found.substr(0, found.find('\n')), cause));
  }

  const JsonSource& source_;
  const JsonTaker& take_;
  JsonInput in_;
  std::string key_;
  std::vector<JsonValue> open_;
  JsonValue root_;
};

namespace {

/// The next `{"` or `[{`, with any white space between the two, or more `[` than may be nested.
std::size_t next_document(std::string_view text, std::size_t at) {
  int brackets = 0;
  for (std::size_t first = 0; (at = text.find_first_of("{[", at)) != text.npos; ++at) {
    if (brackets == 0) first = at;
    const char second = char_at(text, next_visible(text, at + 1));
    if (text[at] == '[' && ++brackets >= max_nesting) return first;
    if (second == (text[at] == '{' ? '"' : '{')) break;
    if (second != '[') brackets = 0;
  }
  return at;
}

}  // namespace

JsonValue parse_json(const JsonSource& source, const JsonTaker& take, std::size_t offset,
                     bool amid_text) {
  JsonBuilder builder(source, take, offset);
  JsonValue value = builder.parse();
  const std::size_t rest = next_visible(source.text, builder.reached());
  if (!amid_text && rest < source.text.size())
    source.refuse(rest, "text follows the end of the JSON");
  return value;
}

void check_json_depth(const JsonSource& source) {
  try {
    parse_json(source, [](JsonPath, const JsonValue&) { return true; });
  } catch (const JsonTooDeep&) {
    throw;
  } catch (const Error&) {
    return;
  }
}

bool is_json_list(JsonPath parents, std::string_view key) {
  return parents.size() == (key.empty() ? 1 : 2) && parents.back().is(JsonValue::Type::list) &&
         parents.back().key() == key;
}

bool read_json_entries(const JsonSource& source, std::string_view key,
                       const std::function<void(const JsonValue&)>& read_entry) {
  const std::string_view text = source.text;
  const std::size_t list_depth = key.empty() ? 0 : 1;
  bool found = false;
  bool is_report = false;
  const JsonTaker take = [&](JsonPath parents, const JsonValue& value) {
    const bool is_entry = is_json_list(parents, key);
    if (is_entry) read_entry(value);
    if (parents.size() == list_depth && value.key() == key &&
        (!key.empty() || value.is(JsonValue::Type::list))) {
      found = is_report = true;
      value.expect(JsonValue::Type::list);
    }
    return is_entry;
  };
  int false_starts = 0;
  // With no report found, the start that read furthest was most likely the report, damaged.
  std::string likeliest_fault;
  std::size_t furthest = 0;
  for (std::size_t start = 0; (start = next_document(text, start)) != text.npos;) {
    JsonBuilder builder(source, take, start);
    is_report = false;
    try {
      builder.parse();
    } catch (const JsonTooDeep&) {
      throw;
    } catch (const Error& error) {
      const JsonPath open = builder.open();
      if (is_report || is_json_list(open.first(std::min(open.size(), list_depth + 1)), key)) throw;
      if (++false_starts > max_false_starts) {
        fail("{}; the output is over the limit of {} false starts of JSON", error.what(),
             max_false_starts);
      }
      if (builder.reached() - start > furthest) {
        furthest = builder.reached() - start;
        likeliest_fault = error.what();
      }
      // A second report that is cut short would otherwise be lost without a word.
      if (found && next_visible(text, builder.reached()) == text.size()) throw;
    }
    start = std::max(builder.reached(), start + 1);
  }
  if (!found && !likeliest_fault.empty()) throw Error(likeliest_fault);
  return found;
}

bool has_json_key(std::string_view text, std::string_view key) {
  const std::string quoted = fmt::format("\"{}\"", key);
  for (std::size_t at = 0; (at = text.find(quoted, at)) != text.npos;) {
    at += quoted.size();
    if (char_at(text, next_visible(text, at)) == ':') return true;
  }
  return false;
}

}  // namespace benchgate::formats
