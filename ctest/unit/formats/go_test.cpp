#include <gmock/gmock.h>

#include "expect_error.h"
#include "figure_lines.h"

namespace benchgate::formats {
namespace {

using ::testing::ElementsAre;

TEST(Go, TakesRepeatedLinesForSamplesAndGivesEachUnitItsDirection) {
  EXPECT_THAT(
      imported("go",
               "goos: linux\n"
               "BenchmarkSum/n=5-8 \t100\t 3000 ns/op\t2 MB/s\t16 B/op\t1 allocs/op\t7 hits\n"
               "BenchmarkSum/n=5-8 \t100\t 1000 ns/op\n"
               "BenchmarkSum/n=5-8 \t100\t 9000 ns/op\nPASS\n"),
      ElementsAre("BenchmarkSum/n=5/time_ms = 0.003 ms lower",
                  "BenchmarkSum/n=5/B_per_op = 16 B lower",
                  "BenchmarkSum/n=5/allocs_per_op = 1 allocs/op lower",
                  "BenchmarkSum/n=5/bytes_per_second = 2000000 B/s higher",
                  "BenchmarkSum/n=5/hits = 7 hits unknown"));
}

TEST(Go, KeepsProcessorCountsThatDiffer) {
  EXPECT_THAT(imported("go", "BenchmarkA 1 2 ms/op\nBenchmarkA-2 1 1 ms/op\n"),
              ElementsAre("BenchmarkA/time_ms = 2 ms lower", "BenchmarkA-2/time_ms = 1 ms lower"));
}

TEST(Go, TellsNamesakesApartByTheSettingsThatDiffer) {
  EXPECT_THAT(imported("go",
                       "cpu: z\npkg: x/a\nBenchmarkA 1 1 ms/op\nBenchmarkB 1 2 ms/op\n"
                       "pkg: x/b\nBenchmarkA 1 3 ms/op\n"),
              ElementsAre("x/a/BenchmarkA/time_ms = 1 ms lower", "BenchmarkB/time_ms = 2 ms lower",
                          "x/b/BenchmarkA/time_ms = 3 ms lower"));
  EXPECT_THAT(imported("go", "lto: on\nBenchmarkA 1 1 ms/op\nlto: off\nBenchmarkA 1 3 ms/op\n"),
              ElementsAre("BenchmarkA/lto=on/time_ms = 1 ms lower",
                          "BenchmarkA/lto=off/time_ms = 3 ms lower"));
}

TEST(Go, FollowsUnitLines) {
  EXPECT_THAT(
      imported("go",
               "Unit nodes assume=exact\nBenchmarkA 1 5 nodes 6 score\nUnit score better=higher\n"),
      ElementsAre("BenchmarkA/nodes = 5 nodes exact", "BenchmarkA/score = 6 score higher"));
}

TEST(Go, FindsAResultThatTheBenchmarksOwnOutputTookFromItsName) {
  EXPECT_THAT(imported("go",
                       "Benchmarking 2 of 3 files\nBenchmarkA-4 \tseed: 4\nseed: 5\n 100\t 2000000 "
                       "ns/op\nPASS\n"),
              ElementsAre("BenchmarkA/time_ms = 2 ms lower"));
}

TEST(Go, TakesNeitherALogLineNorChatterBetweenPackagesForASetting) {
  EXPECT_THAT(
      imported("go",
               "pkg: a\nBenchmarkA 1 1 ms/op\n    a_test.go:4: hi\nBenchmarkA 1 3 ms/op\n"
               "seed: 7\npkg: b\nBenchmarkA 1 5 ms/op\n"),
      ElementsAre("a/BenchmarkA/time_ms = 2 ms lower", "b/BenchmarkA/time_ms = 5 ms lower"));
}

TEST(Go, ReportsFailuresAndPanics) {
  EXPECT_THAT(
      imported("go",
               "BenchmarkA-4 \t--- FAIL: BenchmarkA-4\nBenchmarkB-4 1 1 ms/op\nFAIL\nFAIL x/a 1s\n"
               "BenchmarkC-4 \tpanic: boom\nexit status 2\nFAIL x/b 2s\n"),
      ElementsAre("BenchmarkA/time_ms ! it failed, at line 1 of in",
                  "BenchmarkB/time_ms = 1 ms lower",
                  "BenchmarkC/time_ms ! the package failed: FAIL x/b 2s"));
}

TEST(Go, NamesTheLineAndCauseOfBadInput) {
  EXPECT_ERROR(imported("go", "\nBenchmarkA 1 1,234 ns/op\n"), "in:2: '1,234' has a comma");
  EXPECT_ERROR(imported("go", "BenchmarkA 1 1 ns/op\nBenchmarkB 1,000 5 ns/op\nPASS\n"),
               "in:2: '1,000' has a comma");
  EXPECT_ERROR(imported("go", "BenchmarkA 1 1 ns/op\nBenchmarkB 1 12"),
               "in:2: BenchmarkB needs pairs");
  EXPECT_ERROR(imported("go", "BenchmarkA 1 1 ns/op\nBenchmarkB 1 12 ns/"),
               "in:2: the line has no end");
  EXPECT_ERROR(imported("go", "BenchmarkA 1 1 ns/op\nBenchmarkB"),
               "in:2: BenchmarkB has no result");
  for (const std::string cut : {"--- FAIL:", "--- FAIL: ", "--- FAIL: \n", "log --- FAIL: \t\n"}) {
    EXPECT_ERROR(imported("go", "BenchmarkA 1 1 ns/op\n" + cut), "in:2: the failure has no name");
  }
}

TEST(Go, KeepsANumberThatEndsASubBenchmarksOwnName) {
  const auto row = [](const std::string& before, const std::string& name) {
    return read_figures("go", before + name + " 1 1 ns/op\n", "in", "").back().row;
  };
  EXPECT_EQ(row("", "BenchmarkCopy/size-1024"), "BenchmarkCopy/size-1024");
  EXPECT_EQ(row("", "BenchmarkCopy/size-1024-8"), "BenchmarkCopy/size-1024");
  EXPECT_EQ(row("", "BenchmarkCopy/size-1024-384"), "BenchmarkCopy/size-1024");
  EXPECT_EQ(row("", "BenchmarkCopy/small-8"), "BenchmarkCopy/small");
  EXPECT_EQ(row("", "BenchmarkCopy/level-1"), "BenchmarkCopy/level-1");
  EXPECT_EQ(row("", "BenchmarkCopy/day-08"), "BenchmarkCopy/day-08");
  EXPECT_EQ(row("BenchmarkA-384 1 1 ns/op\n", "BenchmarkCopy/small-384"), "BenchmarkCopy/small");
  // Under -v the name comes first, without the suffix.
  EXPECT_EQ(row("BenchmarkCopy/size-64\n", "BenchmarkCopy/size-64"), "BenchmarkCopy/size-64");
  EXPECT_EQ(row("BenchmarkCopy/small\n", "BenchmarkCopy/small-384"), "BenchmarkCopy/small");
}

TEST(Go, GivesNoTimeForWhatWasSkippedOrNeverRan) {
  const auto figures = read_figures("go",
                                    "--- SKIP: TestDisk (0.00s)\n"
                                    "BenchmarkA/gpu-8\n    a_test.go:4: no gpu\n"
                                    "--- SKIP: BenchmarkA/gpu-8\n"
                                    "BenchmarkB-8 0 0 ns/op 0 B/op\nBenchmarkC-8 0 NaN ns/op\n"
                                    "BenchmarkD-8 5 0 ns/op\nBenchmarkE-8 5\n"
                                    "BenchmarkF-8 5 2 ms/op\n--- SKIP: BenchmarkF\n"
                                    "BenchmarkF-8 0 0 ns/op\nPASS\n",
                                    "in", "");
  EXPECT_THAT(
      figure_lines(figures),
      ElementsAre("BenchmarkA/gpu-8/time_ms = - ms lower", "BenchmarkB/time_ms = - ms lower",
                  "BenchmarkC/time_ms = - ms lower", "BenchmarkD/time_ms = - ms lower",
                  "BenchmarkE/time_ms = - ms lower", "BenchmarkF/time_ms = 2 ms lower"));
  EXPECT_EQ(for_console(figures[0].note), "the benchmark was skipped: a_test.go:4: no gpu");
  EXPECT_EQ(figures[1].note, "the benchmark ran no iterations");
}

std::string go_event(std::string_view package, std::string_view output) {
  return fmt::format(R"({{"Action":"output","Package":"{}","Output":"{}"}})", package, output) +
         '\n';
}

TEST(Go, ReadsEventsThatSplitLinesAndMixPackages) {
  const std::string events =
      "{\"Action\":\"start\",\"Package\":\"a\"}\n" + go_event("a", R"(pkg: a\n)") +
      go_event("b", R"(pkg: b\n)") + go_event("a", R"(BenchmarkA-4 \t)") +
      go_event("b", R"(BenchmarkA-4 \t 1\t 3 ms/op\n)") + go_event("a", R"( 1\t 2 ms/op\n)");
  EXPECT_EQ(detect_format(events), "go");
  EXPECT_THAT(imported("go", events + "FAIL\tc [build failed]\n"),
              ElementsAre("a/BenchmarkA/time_ms = 2 ms lower", "b/BenchmarkA/time_ms = 3 ms lower",
                          "c/time_ms ! the package failed: FAIL\tc [build failed]"));
  EXPECT_ERROR(imported("go", events + go_event("b", R"(BenchmarkB-4 1 x ns/op\n)")),
               "in:7: 'x' is not a number");
  EXPECT_ERROR(imported("go", events + go_event("b", R"(BenchmarkB-4 \t)")),
               "in:7: BenchmarkB-4 has no result");
  EXPECT_ERROR(imported("go", events + R"({"Action":"out)"), "truncated");
}

}  // namespace
}  // namespace benchgate::formats
