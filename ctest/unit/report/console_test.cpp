#include "report/console.h"

#include <gmock/gmock.h>

namespace benchgate::report {
namespace {

TEST(Console, ATestsOutputHasCausesAtTheStartOfALineAndThenOneTrailer) {
  Figure red = {{.row = "a",
                 .metric = metric_from_name("t_ms"),
                 .value = 12,
                 .location = {"/p/CMakeLists.txt", 7}},
                {.baseline = 10},
                {.verdict = Verdict::regressed,
                 .reasons = {{Why::how_to_accept, {"*", "+25%"}}, {Why::has_causes}}}};
  Results results = {.figures = {red, red},
                     .gate_changes = {{"main", "benchmark a", "TOLERANCE", "5%", ""}}};
  results.figures[0].attribution = std::make_shared<Attribution>(
      Attribution{{{"parse", {"/p/a b.cpp", 12}, 1.5}, {"stripped", {}, 0.5}}});
  results.figures[1].reasons.pop_back();
  const std::string headline =
      "REGRESSED a/t_ms: baseline 10.00 ms, now 12.00 ms, +20.0% (limit 10%)\n";
  const std::string link = "/p/CMakeLists.txt:7: error: a/t_ms regressed\n";
  EXPECT_EQ(console_verdicts(results),
            headline +
                "  where it went:\n"
                "/p/a b.cpp:12: note: +1.500 ms in parse\n"
                "  +0.5000 ms in stripped\n" +
                headline +
                "if this is intended, end a commit message with this line:\n"
                "  Benchgate-Accept: * +25% <reason>\n"
                "changes to the gate:\n"
                "  benchmark a in suite main: TOLERANCE was 5%, now not set\n" +
                link + link);
}

}  // namespace
}  // namespace benchgate::report
