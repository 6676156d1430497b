#include "scan/counter.h"

#include <gmock/gmock.h>

#include "expect_error.h"
#include "model/input_limits.h"
#include "model/text.h"

namespace benchgate::scan {
namespace {

Count count_in(const CountRule& rule, std::string_view text, std::size_t chunk = 1 << 16) {
  Counter counter(rule, "probe");
  for (std::size_t at = 0; at < text.size(); at += chunk) {
    counter.feed(Stream::output, text.substr(at, chunk));
  }
  return counter.finish();
}

std::string utf16_bytes(std::u16string_view text, bool little) {
  std::string bytes;
  for (const char16_t unit : text) {
    bytes += static_cast<char>(little ? unit : unit >> 8);
    bytes += static_cast<char>(little ? unit >> 8 : unit);
  }
  return bytes;
}

TEST(Counter, CountsLinesAndNotMatches) {
  EXPECT_EQ(count_in({.pattern = "ABC"}, "ABC ABC\nadd\nABC").value, 2);
}

TEST(Counter, TakesZeroAsATrueCount) {
  const Count count = count_in({.pattern = "ABC", .expect = "^add"}, "add\n");
  EXPECT_EQ(count.value, 0);
  EXPECT_EQ(count.places, "");
  EXPECT_EQ(count_in({.pattern = "ABC"}, "").value, 0);
}

TEST(Counter, FailsWhenExpectMatchesNoLine) {
  EXPECT_ERROR(count_in({.pattern = "ABC", .expect = "TRACE"}, "\nusage: vm\n"),
               "no line matches EXPECT 'TRACE', so the count means nothing; it begins: usage: vm");
}

TEST(Counter, KeepsThePartialLinesOfTwoStreamsApart) {
  Counter counter({.pattern = "^ABC$"}, "probe");
  counter.feed(Stream::output, "first\nAB");
  counter.feed(Stream::errors, "C\nxyz\nA");
  counter.feed(Stream::output, "C\n");
  counter.feed(Stream::errors, "BC");
  EXPECT_EQ(for_console(counter.finish().places), "probe:2: ABC\nprobe (stderr):3: ABC");
}

TEST(Counter, GivesTheShowCounts) {
  const CountRule rule{.pattern = "jit", .show = {"compiled=^jit", "interpreted=mode=slow"}};
  EXPECT_EQ(count_in(rule, "jit\njit\nmode=slow\n").shown_text(), "2 compiled, 1 interpreted");
}

TEST(Counter, ShowsOnlyTheFirstFewPlaces) {
  EXPECT_EQ(for_console(count_in({.pattern = "x"}, "x\n\nx\nx\nx\nx\nx\nx\n").places),
            "probe:1: x\nprobe:3: x\nprobe:4: x\nprobe:5: x\nprobe:6: x\nand 2 more");
}

TEST(Counter, ReadsMessyTextAsCleanTextInChunksOfAnySize) {
  const std::string clean = "a😀\n\nb\na😀\n";
  const std::u16string_view wide = u"\uFEFFa😀\r\n\r\nb\r\na😀\r\n";
  for (const std::string& text :
       {clean, replace_all(clean, "\n", "\r\n"), replace_all(clean, "\n", "\r"),
        "\xEF\xBB\xBF" + clean, replace_all(clean, "a", "\x1B[1;31ma\x1B[0m"),
        utf16_bytes(wide, true), utf16_bytes(wide, false)}) {
    for (std::size_t chunk = 1; chunk <= text.size(); ++chunk) {
      EXPECT_EQ(for_console(count_in({.pattern = "^a😀$"}, text, chunk).places),
                "probe:1: a😀\nprobe:4: a😀")
          << testing::PrintToString(text) << " in chunks of " << chunk;
    }
  }
}

TEST(Counter, TakesNothingForUtf16WithoutItsMark) {
  for (const bool little : {true, false}) {
    const std::string text = utf16_bytes(u"b\n\nb\n", little);
    for (std::size_t chunk = 1; chunk <= text.size(); ++chunk) {
      EXPECT_EQ(count_in({.pattern = "^b$"}, text, chunk).value, 0);
      EXPECT_EQ(count_in({.pattern = "b\\x00"}, text, chunk).value, 2);
    }
  }
  EXPECT_EQ(count_in({.pattern = "^b$"}, "b").value, 1);
}

TEST(Counter, RefusesAnEndlessLineAtOnce) {
  Counter counter({.pattern = "x"}, "probe");
  counter.feed(Stream::output, "short\n" + std::string(max_line_bytes, 'a'));
  EXPECT_ERROR(counter.feed(Stream::output, "a"), "probe:2: the line is over the limit of 4 MiB");
}

TEST(Counter, NamesTheLineOnWhichAPatternTakesTooMuchEffort) {
  EXPECT_ERROR(count_in({.pattern = "^(a+)+$"}, "\n" + std::string(60, 'a') + "b\n"),
               "probe:2: the pattern '^(a+)+$' takes too much effort");
}

TEST(Counter, RefusesARuleThatMakesNoSense) {
  const auto make = [](const CountRule& rule) { return Counter(rule, ""); };
  EXPECT_ERROR(make({.expect = "x"}), "nothing to count");
  EXPECT_ERROR(make({.pattern = "("}), "the pattern '(' is wrong");
  EXPECT_ERROR(make({.pattern = "x", .json = "a=b"}), "COUNT_JSON can't go with COUNT");
  EXPECT_ERROR(make({.pattern = "x", .header = "a=b"}), "HEADER needs COUNT_JSON");
  EXPECT_ERROR(make({.json = "a"}), "'a' is not COUNT_JSON <key>=<value>");
  EXPECT_ERROR(make({.pattern = "x", .show = {"=x"}}), "is not SHOW <label>=<regex>");
  EXPECT_ERROR(make({.pattern = "x", .where = {"op=a"}}), "name a group of the pattern: (?<op>");
  EXPECT_ERROR(make({.pattern = "x", .run_length = "6"}), "RUN_LENGTH needs MARK");
  EXPECT_ERROR(make({.preset = "poplar"}), "the presets are: poplar-stalls");
  EXPECT_ERROR(make({.preset = "poplar-stalls", .group_by = "core"}),
               "the fields are: tile, codelet, command, cycle");
  EXPECT_ERROR(make({.preset = "poplar-stalls", .where = {"tile=0)(1"}}), "'0)(1' is wrong");
  for (const char* const length : {"0", "-1", "six", "6++", "+", "6.5"}) {
    EXPECT_ERROR(make({.preset = "poplar-stalls", .run_length = length}), "is not a RUN_LENGTH");
  }
}

TEST(JsonCount, ComparesValuesByTheirType) {
  const std::string_view lines = R"({"fn": "main", "n": 1, "kept": true, "at": {"file": "a.c"}}
      {"fn": "main2", "n": 1.0, "kept": false, "at.file": "a.c", "id": 9007199254740993}

      {"fn": null, "n": "1", "at": 3, "id": 9007199254740992})";
  EXPECT_EQ(count_in({.json = "fn=main"}, lines).value, 1);
  EXPECT_EQ(count_in({.json = "n=1"}, lines).value, 3);
  EXPECT_EQ(count_in({.json = "n=1.0"}, lines).value, 2);
  EXPECT_EQ(count_in({.json = "kept=true"}, lines).value, 1);
  EXPECT_EQ(count_in({.json = "at.file=a.c"}, lines).value, 2);
  EXPECT_EQ(count_in({.json = "id=9007199254740993"}, lines).value, 1);
  EXPECT_EQ(count_in({.json = "fn=other"}, lines).value, 0);
}

TEST(JsonCount, ChecksTheHeaderAndDoesNotCountIt) {
  const CountRule rule{.json = "fn=f", .header = "version=1"};
  EXPECT_EQ(count_in(rule, "{\"version\":1,\"fn\":\"f\"}\n{\"fn\":\"f\"}").value, 1);
  EXPECT_ERROR(count_in(rule, "{\"version\":2}"), "probe:1: the header doesn't have version=1");
  EXPECT_THROW(count_in(rule, "{\"version\":2}"), UnreadableOutput);
  EXPECT_THROW(count_in(rule, ""), UnreadableOutput);
}

TEST(JsonCount, ReportsBadJsonOnlyAtTheEnd) {
  Counter counter({.json = "a=1"}, "probe");
  counter.feed(Stream::output, "{\"a\":1}\n{\"a\":\n[]\n");
  EXPECT_ERROR(counter.finish(), "probe:2: the line is not a JSON object: {\"a\":");
  EXPECT_ERROR(count_in({.json = "a=1"}, std::string(100'000, '[')), "limit of 64 levels");
}

TEST(JsonCount, LeavesStandardErrorAlone) {
  Counter counter({.json = "a=1"}, "probe");
  counter.feed(Stream::errors, "warning\n{\"a\":1}\n");
  counter.feed(Stream::output, "{\"a\":1}\n");
  EXPECT_EQ(counter.finish().value, 1);
}

}  // namespace
}  // namespace benchgate::scan
