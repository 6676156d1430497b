#include "formats/json_output.h"

#include <fmt/compile.h>
#include <fmt/format.h>

#include <cmath>
#include <utility>

#include "formats/json_library.h"
#include "model/console_only.h"

namespace benchgate::formats {

/// RapidJSON writes one token at a time, with its separator; this adds the white space.
struct JsonOutput::Writer {
  explicit Writer(TextSink target) : sink(std::move(target)) {}

  /// Passes on the token that was just written, which starts an item or a member's value.
  void pass_item() {
    std::string_view token(written.GetString(), written.GetSize());
    const Layout layout = open.empty() ? Layout::tight : open.back();
    const char separator = token[0] == ',' || token[0] == ':' ? token[0] : '\0';
    if (separator != '\0') {
      text += separator;
      token.remove_prefix(1);
    }
    if (layout == Layout::one_a_line && separator != ':') {
      text += "\n  ";
    } else if (layout != Layout::tight && separator != '\0') {
      text += ' ';
    }
    pass(token);
  }

  void pass(std::string_view token) {
    text += token;
    written.Clear();
    if (text.size() < text_piece_bytes && !json.IsComplete()) return;
    sink(text);
    text.clear();
  }

  void write_number(std::string_view digits) {
    json.RawValue(digits.data(), digits.size(), rapidjson::kNumberType);
    pass_item();
  }

  void write_nested(bool is_list, const std::function<void()>& write_items, Layout layout) {
    is_list ? json.StartArray() : json.StartObject();
    pass_item();
    open.push_back(layout);
    write_items();
    open.pop_back();
    is_list ? json.EndArray() : json.EndObject();
    pass(written.GetString());
  }

  TextSink sink;
  std::string text;
  std::vector<Layout> open;
  rapidjson::StringBuffer written;
  rapidjson::Writer<rapidjson::StringBuffer> json{written};
};

JsonOutput::JsonOutput(TextSink sink, Audience audience)
    : writer_(std::make_unique<Writer>(std::move(sink))), audience_(audience) {}
JsonOutput::~JsonOutput() = default;

JsonOutput& JsonOutput::key(std::string_view name) {
  value(name);
  return *this;
}

void JsonOutput::value(std::string_view text) {
  const std::string valid =
      audience_ == Audience::runner ? valid_utf8(text) : valid_utf8(for_publishing(text));
  writer_->json.String(valid.data(), static_cast<rapidjson::SizeType>(valid.size()));
  writer_->pass_item();
}

void JsonOutput::value(std::optional<double> number) {
  if (number && std::isfinite(*number)) {
    // fmt gives the shortest digits that read back exactly, and a count without ".0".
    char digits[32];
    writer_->write_number({digits, fmt::format_to(digits, FMT_COMPILE("{}"), *number)});
  } else {
    writer_->json.Null();
    writer_->pass_item();
  }
}

void JsonOutput::flag(bool state) {
  writer_->json.Bool(state);
  writer_->pass_item();
}

void JsonOutput::rounded(double number, int digits) {
  if (!std::isfinite(number)) return value(number);
  writer_->write_number(fmt::format("{:.{}g}", number, digits));
}

void JsonOutput::object(const std::function<void()>& write_members, Layout layout) {
  writer_->write_nested(/*is_list=*/false, write_members, layout);
}

void JsonOutput::list(const std::function<void()>& write_elements, Layout layout) {
  writer_->write_nested(/*is_list=*/true, write_elements, layout);
}

std::string json_text(const std::function<void(JsonOutput&)>& write) {
  std::string text;
  JsonOutput out(appending_to(text));
  write(out);
  return text += '\n';
}

}  // namespace benchgate::formats
