#include <gmock/gmock.h>

#include "expect_error.h"
#include "figure_lines.h"

namespace benchgate::formats {
namespace {

using ::testing::ElementsAre;

constexpr std::string_view gcc_report = R"(a.cpp:1:2: warning: 5 things
Time variable                  usr           sys          wall           GGC
 phase lang. deferred   :   0.01 (  4%)   0.01 (  6%)   0.25 (100%)   491k (  2%)
 |name lookup           :   0.04 ( 16%)   0.03 ( 18%)   0.06 ( 13%)     0  (  0%)
 TOTAL                  :   0.25          0.17          0.50           19M
)";

TEST(Phases, AreMetricsOfTheBenchmarksOwnRow) {
  const std::string text =
      "[*] Compiling 3 files\n[*] parse\t1\t12.30ms\nwarning: 4 5ms\n"
      "[*]  link IR   20   500 µs  0.0250 ms/op\n[*]\temit\t1,000\t2s\t2ms/op\n";
  EXPECT_THAT(figure_lines(read_figures("phases", text, "in", "shader")),
              ElementsAre("shader/parse_ms = 12.3 ms lower", "shader/link_IR_ms = 0.5 ms lower",
                          "shader/emit_ms = 2000 ms lower"));
}

TEST(Phases, OfGccAreWallTimesAndAddUpOverSourceFiles) {
  EXPECT_THAT(
      imported("phases", std::string(gcc_report) + std::string(gcc_report)),
      ElementsAre("phases/lang_deferred_ms = 500 ms lower", "phases/total_ms = 1000 ms lower"));
  EXPECT_THAT(imported("phases", "Time variable   wall   GGC\n TOTAL : 0.75 19M\n"),
              ElementsAre("phases/total_ms = 750 ms lower"));
}

TEST(Phases, OfGccMayMoveByOneStepOfItsClock) {
  const Figure total =
      read_figures("phases", "Time variable wall\n TOTAL : 0.02\n", "in", "", {})[0];
  EXPECT_LE(excess(total.metric, 10, total.value.value(), total.limits), 0);
  EXPECT_GT(excess(total.metric, 10, 30, total.limits), 0);
}

TEST(Phases, IncludeGccsFinerTimersOnRequest) {
  EXPECT_THAT(imported("phases", gcc_report, {{"name_*"}}),
              ElementsAre("phases/name_lookup_ms = 60 ms lower"));
  EXPECT_ERROR(imported("phases", gcc_report, {{"parse"}}),
               "no metric matches 'parse'; there are: lang_deferred_ms, name_lookup_ms, total_ms");
}

TEST(Phases, OfClangAreTheTotalsOfItsGroups) {
  EXPECT_THAT(imported("phases",
                       "===-----===\n   Clang front-end time report\n===-----===\n"
                       "  Total Execution Time: 0.3 seconds (0.375 wall clock)\n"),
              ElementsAre("phases/clang_front_end_ms = 375 ms lower"));
}

TEST(Phases, NameTheLineAndCauseOfBadInput) {
  EXPECT_ERROR(imported("phases", "\n[*] parse 1 1,234ms\n"), "in:2: '1,234' has a comma");
  EXPECT_ERROR(imported("phases", "[*] parse 1 12ticks\n"), "in:1: unknown time unit 'ticks'");
  EXPECT_ERROR(imported("phases", "[*] parse 1 12 0.1ms/op\n"), "in:1: unknown time unit ''");
  EXPECT_ERROR(imported("phases", gcc_report.substr(0, gcc_report.find(" TOTAL"))),
               "in:4: the time report ends before its TOTAL");
}

}  // namespace
}  // namespace benchgate::formats
