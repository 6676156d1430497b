#include "scan/lines.h"

#include <utility>

#include "formats/json.h"
#include "model/error.h"
#include "model/input_limits.h"
#include "model/text.h"
#include "model/unit.h"

namespace benchgate::scan {
namespace {

using formats::JsonValue;
using JsonType = JsonValue::Type;

const JsonValue* dotted_member(const JsonValue& object, std::string_view key) {
  if (!object.is(JsonType::object)) return nullptr;
  if (const JsonValue* const whole = object.find(key)) return whole;
  const std::size_t dot = key.find('.');
  if (dot == std::string_view::npos) return nullptr;
  const JsonValue* const outer = object.find(key.substr(0, dot));
  return outer == nullptr ? nullptr : dotted_member(*outer, key.substr(dot + 1));
}

bool json_value_is(const JsonValue& value, std::string_view text) {
  if (value.is(JsonType::string)) return value.string() == text;
  if (value.is(JsonType::list) || value.is(JsonType::object)) return false;
  if (value.written() == trim(text)) return true;
  // Two large integers may round to one double, so digits compare as digits.
  const auto is_real = [](std::string_view number) {
    return number.find_first_of(".eE") != number.npos;
  };
  return value.is(JsonType::number) && (is_real(text) || is_real(value.written())) &&
         value.number() && parse_number(text) == value.number();
}

/// Null when the line is no JSON. The caller's errors name the file and the line.
JsonValue parse_record(const formats::JsonSource& line) {
  try {
    return formats::parse_json(line);
  } catch (const formats::JsonTooDeep&) {
    fail("the JSON is nested over the limit of {} levels", max_nesting);
  } catch (const Error&) {
    return {};
  }
}

}  // namespace

LineStream::LineStream(std::string name, Sink sink)
    : name_(std::move(name)), sink_(std::move(sink)) {}

void LineStream::feed(std::string_view chunk) { split_any_ends(decoder_.feed(chunk)); }

void LineStream::finish() {
  split_any_ends(decoder_.finish());
  if (!partial_line_.empty()) emit(std::exchange(partial_line_, {}), true);
}

void LineStream::split_any_ends(std::string_view text) {
  while (!text.empty()) {
    if (std::exchange(after_return_, false) && text[0] == '\n') text.remove_prefix(1);
    const std::size_t end = text.find('\r');
    split_newlines(text.substr(0, end));
    if (end == std::string_view::npos) return;
    split_newlines("\n");
    after_return_ = true;
    text.remove_prefix(end + 1);
  }
}

void LineStream::split_newlines(std::string_view text) {
  const bool coloured = text.find('\x1B') != std::string_view::npos;
  for (std::size_t end = 0; (end = text.find('\n')) != std::string_view::npos;) {
    if (partial_line_.empty() && end <= max_line_bytes) {
      emit(text.substr(0, end), coloured);
    } else {
      hold(text.substr(0, end));
      emit(partial_line_, true);
      partial_line_.clear();
    }
    text.remove_prefix(end + 1);
  }
  hold(text);
}

void LineStream::hold(std::string_view part) {
  if (partial_line_.size() + part.size() > max_line_bytes) {
    fail_at(name_, lines_ + 1, "the line is over the limit of {} MiB", max_line_bytes >> 20);
  }
  partial_line_ += part;
}

void LineStream::emit(std::string_view line, bool maybe_coloured) {
  ++lines_;
  if (maybe_coloured && line.find('\x1B') != std::string_view::npos) {
    return sink_(strip_colour(line), lines_);
  }
  sink_(line, lines_);
}

LineSelector::LineSelector(const CountRule& rule)
    : format_(rule.pattern),
      where_(conditions(rule.where, "WHERE")),
      mark_(conditions(rule.mark, "MARK")) {
  if (!rule.group_by.empty()) group_field_ = field_number(rule.group_by, "GROUP_BY");
}

LineSelector::Kind LineSelector::classify(std::string_view line) {
  if (!format_.search(line)) return Kind::foreign;
  if (!all_hold(where_)) return Kind::in_format;
  return all_hold(mark_) ? Kind::marked : Kind::selected;
}

std::string_view LineSelector::group() const {
  return group_field_ ? format_.group(*group_field_).value_or("") : "";
}

int LineSelector::field_number(const std::string& name, std::string_view keyword) const {
  std::vector<std::string> names;
  for (const formats::Pattern::Group& group : format_.named_groups()) {
    if (group.name == name) return group.number;
    names.push_back(group.name);
  }
  if (names.empty()) {
    fail("{} needs the field '{}'; name a group of the pattern: (?<{}>...)", keyword, name, name);
  }
  fail("{} needs the field '{}', but the fields are: {}", keyword, name, join(names, ", "));
}

std::vector<LineSelector::Condition> LineSelector::conditions(
    const std::vector<std::string>& settings, std::string_view keyword) const {
  std::vector<Condition> parsed;
  for (const std::string& setting : settings) {
    const Assignment assignment(setting, fmt::format("{} <field>=<regex>", keyword));
    Condition condition{field_number(assignment.name, keyword), assignment.value};
    if (condition.text.find_first_of(R"(\^$.|?*+()[]{})") != std::string::npos) {
      // Compiled alone first, so that an error speaks of the user's own text.
      const formats::Pattern alone(condition.text);
      condition.whole.emplace(fmt::format(R"(\A(?:{}\E)\z)", alone.source()));
    }
    parsed.push_back(std::move(condition));
  }
  return parsed;
}

bool LineSelector::all_hold(std::vector<Condition>& conditions) {
  for (Condition& condition : conditions) {
    const std::string_view field = format_.group(condition.field).value_or("");
    if (condition.whole ? !condition.whole->search(field) : field != condition.text) return false;
  }
  return true;
}

bool json_line_has(std::string_view line, const Assignment& wanted) {
  const formats::JsonSource source = {line, ""};
  const JsonValue record = parse_record(source);
  if (!record.is(JsonType::object)) fail("the line is not a JSON object");
  const JsonValue* const value = dotted_member(record, wanted.name);
  return value != nullptr && json_value_is(*value, wanted.value);
}

}  // namespace benchgate::scan
