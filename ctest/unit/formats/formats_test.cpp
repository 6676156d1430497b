#include <gmock/gmock.h>

#include "expect_error.h"
#include "figure_lines.h"
#include "model/input_limits.h"
#include "model/text.h"

namespace benchgate::formats {
namespace {

using ::testing::ElementsAre;

struct Example {
  std::string format;
  std::string text;
};

/// One for each format, giving one figure of 2 ms. It must be recognised amid other output, and be
/// an error with a line number when it is cut anywhere.
const std::vector<Example>& examples() {
  static const std::vector<Example> all = {
      {"google-benchmark",
       "{\"context\": {},\n\"benchmarks\": [{\"name\": \"é\", \"real_time\": 2e6}]}"},
      {"catch2",
       "<Catch2TestRun>\n<TestCase name=\"é\"><BenchmarkResults name=\"b\">"
       "<mean value=\"2e6\"/></BenchmarkResults></TestCase></Catch2TestRun>"},
      {"nanobench", "{\"results\":\n[{\"name\": \"é\", \"median(elapsed)\": 0.002}]}"},
      {"hyperfine", "{\"results\":\n[{\"command\": \"é\", \"mean\": 0.002}]}"},
      {"go", "pkg: a\nBenchmarkÉ 10 2000000 ns/op"},
      {"phases", "built\n[*] é 1 2ms"},
      {"custom-json", "[\n{\"name\": \"é\", \"unit\": \"ms\", \"value\": 2}]"}};
  return all;
}

std::string as_utf16(std::string_view text) {
  std::string bytes = "\xFF\xFE";
  for (std::size_t at = 0; at < text.size(); ++at) {
    bytes += text[at] == '\xC3' ? static_cast<char>(text[++at] + 0x40) : text[at];
    bytes += '\0';
  }
  return bytes;
}

TEST(Formats, EachIsRecognisedAndReadTheSameHoweverItWasSaved) {
  EXPECT_EQ(examples().size(), format_names().size());
  for (const auto& [format, text] : examples()) {
    const auto clean = imported(format, text);
    ASSERT_THAT(clean, ElementsAre(::testing::EndsWith("_ms = 2 ms lower")));
    for (const std::string& messy :
         {text, "\xEF\xBB\xBF" + text, replace_all(text, "\n", "\r\n\r\n"), as_utf16(text),
          "\x1B[32m" + replace_all(text, "\n", "\x1B[0m\n\x1B[1;31m"),
          "[info] {x} <b>\n{\"log\": [1]}\n{\"broken\n" + text + "\n[done] {}\n"}) {
      EXPECT_EQ(detect_format(messy), format) << messy;
      EXPECT_EQ(imported(format, messy), clean) << messy;
    }
  }
}

TEST(Formats, AReportCutAnywhereIsAnErrorWithItsLine) {
  for (const auto& example : examples()) {
    for (std::size_t size = 0; size < example.text.size(); ++size) {
      EXPECT_THAT([&] { imported(example.format, example.text.substr(0, size)); },
                  ::testing::ThrowsMessage<Error>(::testing::ContainsRegex("^in:[12]: ")))
          << example.text.substr(0, size);
    }
  }
}

TEST(Formats, TheWrongOneIsAnErrorThatNamesTheRightOne) {
  for (const Example& example : examples()) {
    for (const std::string& format : format_names()) {
      if (format == example.format) continue;
      EXPECT_ERROR(imported(format, example.text), "looks like the format " + example.format);
    }
  }
  EXPECT_ERROR(imported("csv", ""),
               "there is no format 'csv'; use one of: google-benchmark, catch2");
}

TEST(Formats, BenchgatesOwnFilesAreInNone) {
  EXPECT_EQ(detect_format("program a_ms b_ms c_ms\nBenchmarkA 1 2 3\n"), std::nullopt);
  EXPECT_EQ(detect_format(R"({"figures": [{"value": 1}], "guards": [{"name": "g"}]})"),
            std::nullopt);
}

TEST(Formats, ReportsThatFollowEachOtherAreAllRead) {
  const std::string& report = examples()[3].text;
  EXPECT_THAT(imported("hyperfine", report + report),
              ElementsAre("é/time_ms = 2 ms lower", "é#2/time_ms = 2 ms lower"));
  EXPECT_ERROR(imported("hyperfine", report + "{\"version\": 1,"), "truncated");
}

TEST(Formats, ALineBeyondTheLimitIsRefused) {
  EXPECT_ERROR(imported("go", "\n" + std::string(max_line_bytes + 1, 'x')),
               "in:2: the line is longer than the limit");
}

}  // namespace
}  // namespace benchgate::formats
