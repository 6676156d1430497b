#include <fmt/format.h>
#include <gmock/gmock.h>
#include <rapidcheck.h>

#include <map>

#include "expect_error.h"
#include "model/text.h"
#include "scan/counter.h"

namespace benchgate::scan {
namespace {

/// One simulator line for each character of `commands`: '-' stalls, any other adds.
std::string simulated(std::string_view tile, std::string_view commands) {
  std::string text;
  for (const char command : commands) {
    text += fmt::format(
        "t[{}]: 0x0004d200 (0x19e00000): __vertexCode_3_.text.__runCodelet_ops__Scale___half + "
        "8:   {} m @ 77\n",
        tile, command == '-' ? "- " : "add      $m0, $m3, -1");
  }
  return text;
}

Count scanned(const CountRule& rule, std::string_view text) {
  Counter counter(rule, "trace");
  counter.feed(Stream::output, text);
  return counter.finish();
}

const CountRule stalls{.preset = "poplar-stalls"};

TEST(Scan, CountsRunsOfExactlyTheLength) {
  const std::string trace = simulated("0.0", "-----a------a-------a------------a");
  EXPECT_EQ(scanned(stalls, trace).value, 1);
  EXPECT_EQ(scanned({.preset = "poplar-stalls", .run_length = "6+"}, trace).value, 3);
}

TEST(Scan, ResetsAfterAShorterRun) {
  EXPECT_EQ(scanned(stalls, simulated("0.0", "---a---a")).value, 0);
}

TEST(Scan, CountsARunAtTheEndOfTheFile) {
  EXPECT_EQ(for_console(scanned(stalls, simulated("2.0", "a------")).places),
            "trace:2: a run of 6 to line 7 in tile 2.0, at the end");
}

TEST(Scan, FollowsInterleavedWorkersEachOnItsOwn) {
  const Count count = scanned(stalls, simulated("0.0", "---") + simulated("0.1", "a------a") +
                                          "a remark\n" + simulated("0.0", "---a"));
  EXPECT_THAT(for_console(count.places),
              testing::MatchesRegex("trace:1: a run of 6 to line 15 in tile 0.0.*\n"
                                    "trace:5: a run of 6 to line 10 in tile 0.1.*"));
  ASSERT_EQ(count.groups.size(), 2);
  EXPECT_EQ(count.groups[1].selected, 8);
  EXPECT_EQ(count.groups[1].marked, 6);
}

TEST(Scan, SelectsByWholeFieldsThatAllHold) {
  const std::string trace = simulated("0.0", "------") + simulated("10.0", "------") +
                            simulated("0.01", "------") + simulated("1.1", "------");
  const auto where = [&](std::vector<std::string> conditions) {
    return scanned({.preset = "poplar-stalls", .where = std::move(conditions)}, trace).value;
  };
  EXPECT_EQ(where({"tile=0.0"}), 1);
  EXPECT_EQ(where({"tile=0.0|1.1"}), 2);
  EXPECT_EQ(where({"tile=.*0", "codelet=ops__Scale___half", "cycle=77"}), 2);
  EXPECT_EQ(where({"tile=.*0", "codelet=Scale"}), 0);
}

TEST(Scan, CountsMarkedLinesWhenThereIsNoRunLength) {
  const CountRule rule{.pattern = R"((?<fn>\w+) (?<op>\w+))", .where = {"fn=f"}, .mark = {"op=ld"}};
  EXPECT_EQ(scanned(rule, "f ld\ng ld\nf st\nf ld\n").value, 2);
}

TEST(Scan, FailsWhenNoLineIsInTheFormat) {
  EXPECT_ERROR(scanned(stalls, "tile 0: nop\n"), "no line matches the line format 'poplar-stalls'");
  EXPECT_ERROR(scanned(stalls, ""), "there is no text at all");
}

TEST(Scan, TellsThousandsOfGroupsApart) {
  std::string round;
  for (int tile = 0; tile < 3000; ++tile) round += simulated(std::to_string(tile) + ".0", "---");
  const Count count = scanned(stalls, round + round);
  EXPECT_EQ(count.value, 3000);
  EXPECT_EQ(count.groups.size(), 3000);
}

TEST(Scan, RefusesAGroupingWithoutEnd) {
  std::string trace;
  for (std::size_t i = 0; i <= max_groups; ++i) trace += std::to_string(i) + '\n';
  EXPECT_ERROR(scanned({.pattern = "(?<n>.+)", .group_by = "n"}, trace),
               "trace:500001: GROUP_BY is over the limit");
}

TEST(Scan, AgreesWithANaiveCounter) {
  EXPECT_TRUE(rc::check([] {
    const auto length = *rc::gen::inRange<std::size_t>(1, 5);
    const bool or_more = *rc::gen::arbitrary<bool>();
    const auto chunk = *rc::gen::inRange<std::size_t>(1, 40);
    const auto lines = *rc::gen::container<std::vector<std::string>>(rc::gen::element<std::string>(
        "a -", "a -", "a -", "a x", "b -", "b -", "b x", "skip -", "skip x", "remark"));

    std::map<char, std::string> commands;
    for (const std::string& line : lines) {
      if (line.size() == 3) commands[line[0]] += line[2];
    }
    std::size_t expected = 0;
    for (const auto& [worker, all] : commands) {
      for (const std::string_view run : split(all, 'x')) {
        expected += (or_more ? run.size() >= length : run.size() == length) ? 1 : 0;
      }
    }

    Counter counter({.pattern = R"(^(?<worker>\w+) (?<command>.)$)",
                     .where = {"worker=a|b"},
                     .mark = {"command=-"},
                     .run_length = std::to_string(length) + (or_more ? "+" : ""),
                     .group_by = "worker"},
                    "trace");
    const std::string text = "skip x\n" + join(lines, "\n");
    for (std::size_t at = 0; at < text.size(); at += chunk) {
      counter.feed(Stream::output, std::string_view(text).substr(at, chunk));
    }
    RC_ASSERT(counter.finish().value == expected);
  }));
}

}  // namespace
}  // namespace benchgate::scan
