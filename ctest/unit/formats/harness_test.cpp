#include <gmock/gmock.h>

#include "formats/harness.h"

#include <cmath>

namespace benchgate::formats {
namespace {

using ::testing::ElementsAre;

constexpr const char* catch2_help = R"(usage:
  tests [<test name|pattern|tags> ... ] options
  -s, --success                include successful tests
  -c, --section <section name>  specify section to run
  --benchmark-warmup-time      amount of time
  <benchmarkWarmupTime>        spent on warming up
)";

TEST(Harness, SelectsOneGoogleCaseWhateverItsName) {
  EXPECT_THAT(Harness::of("google-benchmark", "")->only_case({"b"}, "f(x)+*[1]/iterations:5", {}),
              ElementsAre("b", R"(--benchmark_filter=^f\(x\)\+\*\[1]/iterations:5$)"));
}

TEST(Harness, FixesIterationsOnlyWhereHelpOffersIt) {
  const auto old_release = Harness::of("google-benchmark", "[--benchmark_min_time=<min_time>]");
  const auto new_release =
      Harness::of("google-benchmark", "[--benchmark_min_time=`<integer>x` OR `<float>s` ]");
  EXPECT_EQ(old_release->fixed_iterations({"b"}, 7), std::nullopt);
  EXPECT_THAT(new_release->fixed_iterations({"b"}, 7),
              ::testing::Optional(::testing::Contains("--benchmark_min_time=7x")));
  EXPECT_EQ(old_release->short_run({"b"}, Milliseconds(20)).back(),
            "--benchmark_min_time=0.020000");
  EXPECT_EQ(new_release->short_run({"b"}, Milliseconds(20)).back(),
            "--benchmark_min_time=0.020000s");
}

TEST(Harness, KeepsALengthAwayFromWhereTheSearchForACountTakesAnotherStep) {
  for (int step = -240; step < 30; ++step) {
    const double iteration = std::pow(1.07, step);
    const double length =
        Harness::of("google-benchmark")->aligned_length({.cpu_ms = iteration}).value().count();
    const double decades = std::log10(length / iteration);
    EXPECT_GT(std::abs(decades - std::round(decades)), 0.2) << iteration;
    EXPECT_TRUE(length >= 7 && length <= 21) << iteration;
  }
}

TEST(Harness, CountsIterationsPerThread) {
  EXPECT_THAT(Harness::of("google-benchmark")
                  ->case_runs(R"({"benchmarks": [
      {"name": "a", "iterations": 600, "threads": 2, "real_time": 1},
      {"name": "b_mean", "aggregate_name": "mean", "iterations": 3, "real_time": 1}]})",
                              "in"),
              ElementsAre(::testing::Pair("a", ::testing::Field(&CaseRun::iterations, 300))));
}

TEST(Harness, ListsDistinctCasesWithoutTheProgramsOwnOutput) {
  EXPECT_THAT(
      Harness::of("google-benchmark", "")->cases_in("seed 4\na\nd e\na\nbye\n", "seed 7\nbye\n"),
      ElementsAre("a", "d e"));
  EXPECT_THAT(Harness::of("catch2", "--list-test-names-only")->cases_in("a[\n\"#7\"\n"),
              ElementsAre("a[", "#7"));
  EXPECT_THAT(
      Harness::of("catch2", "")
          ->cases_in(
              "hi\n<MatchingTests><TestCase><Name>a &lt; b</Name></TestCase></MatchingTests>\nbye"),
      ElementsAre("a < b"));
}

TEST(Harness, RunsHiddenCatch2BenchmarksUnlessTheUserChose) {
  const auto harness = Harness::of("catch2", catch2_help);
  EXPECT_THAT(
      harness->reporting_to({"qemu", "./tests", "-c", "big", "-r", "junit", "--out=x"}, "f"),
      ElementsAre("qemu", "./tests", "-c", "big", "~[.],[!benchmark]", "--order", "decl",
                  "--reporter", "xml", "--out", "f"));
  EXPECT_THAT(
      harness->reporting_to({"./tests", "-s", "[fast]", "--order", "lex"}, "f"),
      ElementsAre("./tests", "-s", "[fast]", "--order", "lex", "--reporter", "xml", "--out", "f"));
}

TEST(Harness, LetsCatch2SkipItsOnlyTestCase) {
  EXPECT_THAT(Harness::of("catch2", "  --allow-running-no-tests")->reporting_to({"t"}, "f"),
              ::testing::Contains("--allow-running-no-tests"));
}

TEST(Harness, SelectsOneCatch2CaseInPlaceOfTheUsersChoice) {
  const auto harness = Harness::of("catch2", catch2_help);
  EXPECT_THAT(harness->only_case({"qemu", "./tests", "[a],[b]", "--benchmark-warmup-time", "9"},
                                 "x,y[", {}),
              ElementsAre("qemu", "./tests", "--benchmark-warmup-time", "9", R"("x\,y\[")"));
  EXPECT_THAT(harness->only_case({"./tests"}, "f*", {"f*", "F* too", "foo"}),
              ElementsAre("./tests", "\"f**\"", "~\"F* too\""));
}

TEST(Harness, ShortensACatch2RunWithoutRepeatingAnOption) {
  EXPECT_THAT(Harness::of("catch2", "")
                  ->short_run({"t", "--benchmark-samples", "500", "--benchmark-no-analysis"},
                              Milliseconds(20)),
              ElementsAre("t", "--benchmark-samples", "20", "--benchmark-no-analysis"));
}

}  // namespace
}  // namespace benchgate::formats
