#include <gmock/gmock.h>

#include <cmath>

#include "expect_error.h"
#include "figure_lines.h"
#include "formats/json.h"
#include "formats/json_output.h"

namespace benchgate::formats {
namespace {

std::optional<double> json_number(const std::string& word) {
  const std::string text = "[" + word + " ]";
  const JsonSource source = {text, "in"};
  return parse_json(source).elements()[0].number();
}

std::string json_string(std::string_view text) {
  const JsonSource source = {text, "in"};
  return parse_json(source).string();
}

TEST(JsonParser, ReadsNumbersAsCPrintsThem) {
  for (const char* word : {"null", "NaN", "nan", "-nan", "NAN", "-nan(ind)", "nan(0x8000)", "inf",
                           "-inf", "INF", "Infinity", "-Infinity"}) {
    EXPECT_EQ(json_number(word), std::nullopt) << word;
  }
  EXPECT_EQ(json_number(".5"), 0.5);
  EXPECT_EQ(json_number("-1.25E+02"), -125);
  EXPECT_EQ(json_number("2.2250738585072011e-308"), 2.2250738585072011e-308);
  for (const char* word : {"1.5.5", "1e", "1e999", "1e-999", "infe5", "nano", "-", "1 2", "0x10"}) {
    EXPECT_ERROR(json_number(word), "in:1: the JSON is damaged at");
  }
}

TEST(JsonParser, LeavesNumbersAndStrayBackslashesInStringsAsTheyAre) {
  EXPECT_EQ(json_string(R"(" nan, 1.50")"), " nan, 1.50");
  EXPECT_EQ(json_string(R"("C:\users\\d\q \"\u00e9\ud83d\ude00\\")"), R"(C:\users\d\q "é😀\)");
}

TEST(JsonParser, NamesTheLineOfAFault) {
  EXPECT_ERROR(json_string("{\"a\": 1,\n\"b\" 2}"), "in:2: the JSON is damaged at '2}'");
  EXPECT_ERROR(json_string("[\n\"a,\n\"b\"]"), "in:2: a string is never closed");
  EXPECT_ERROR(json_string("[\n1,\n\n"), "in:2: the JSON ends too early");
  EXPECT_ERROR(json_string("\n\n[1]"), "in:3: expected a string but found '[1]'");
}

TEST(JsonOutput, WritesWhatReadsBackWhateverTheText) {
  using namespace std::string_literals;
  const std::string text = json_text([](JsonOutput& out) {
    out.object([&] {
      out.put("a\"\xFF", ",:\n\0\x1B"s);
      out.put("n", std::vector<double>{1, 0.1 + 0.2, NAN});
      out.key("o").objects(std::vector{1, 2}, [](JsonOutput& item, int n) { item.put("n", n); });
    });
  });
  EXPECT_EQ(text,
            "{\"a\\\"\uFFFD\": \",:\\n\\u0000\\u001B\", \"n\": [1, 0.30000000000000004, null], "
            "\"o\": [\n  {\"n\": 1},\n  {\"n\": 2}]}\n");
  const JsonSource source = {text, "in"};
  EXPECT_EQ(parse_json(source).at("a\"\uFFFD").string(), ",:\n\0\x1B"s);
}

TEST(ReplayReport, GivesItsFigures) {
  const auto read = [](std::string_view text) { return read_replay_report(text, "in"); };
  EXPECT_THAT(figure_lines(read(R"({"version": 1, "figures": [
      {"row": "f", "metric": "time_ms", "unit": "ms", "value": 2},
      {"row": "g", "metric": "time_ms", "verdict": "error", "note": "wrong result"}]})")),
              ::testing::ElementsAre("f/time_ms = 2 ms lower", "g/time_ms ! wrong result"));
  EXPECT_ERROR(read("{\"figures\": [\n{\"row\": \"f\"}]}"), "in:2: this object needs 'metric'");
  EXPECT_ERROR(read("usage"), "in:1: not what `benchgate replay --json` prints");
}

}  // namespace
}  // namespace benchgate::formats
