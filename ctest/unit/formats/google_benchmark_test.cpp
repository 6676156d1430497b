#include <gmock/gmock.h>

#include "expect_error.h"
#include "figure_lines.h"

namespace benchgate::formats {
namespace {

using ::testing::ElementsAre;

std::string google_report(const std::string& entries) {
  return "{\"context\": {\"caches\": [{\"size\": 1}]},\n\"benchmarks\": [\n" + entries + "\n]}\n";
}

std::vector<std::string> google(const std::string& entries, const Selection& selection = {}) {
  return imported("google-benchmark", google_report(entries), selection);
}

TEST(GoogleBenchmark, GivesRealTimeInMillisecondsUnderTheBenchmarksName) {
  const auto figures = read_figures("google-benchmark", google_report(R"(
      {"name": "a/8", "real_time": 990, "cpu_time": 5, "time_unit": "ns", "label": "x"},
      {"time_unit": "us", "name": "b", "real_time": 1.1, "cpu_time": 5})"),
                                    "in", "micro");
  EXPECT_THAT(figure_lines(figures), ElementsAre("micro/a/8/time_ms = 0.00099 ms lower",
                                                 "micro/b/time_ms = 0.0011 ms lower"));
  EXPECT_EQ(figures[0].benchmark, "micro");
  EXPECT_EQ(figures[0].value, 0.00099);
}

TEST(GoogleBenchmark, GivesCpuTimeOnlyOnRequest) {
  EXPECT_THAT(
      google(R"({"name": "a", "real_time": 9, "cpu_time": 5, "time_unit": "ms"})", {{"cpu_*"}}),
      ElementsAre("a/cpu_ms = 5 ms lower"));
}

TEST(GoogleBenchmark, DoesNotTakeAggregatesForSamples) {
  const auto figures = read_figures("google-benchmark", google_report(R"(
      {"name": "a", "run_type": "iteration", "real_time": 1, "time_unit": "ms"},
      {"name": "b", "run_type": "iteration", "real_time": 7, "time_unit": "ms"},
      {"name": "a", "run_type": "iteration", "real_time": 9, "time_unit": "ms"},
      {"name": "a", "run_type": "iteration", "real_time": 2, "time_unit": "ms"},
      {"name": "a_mean", "aggregate_name": "mean", "real_time": 4, "time_unit": "ms"},
      {"name": "a_stddev", "aggregate_name": "stddev", "real_time": 4.5, "time_unit": "ms"},
      {"name": "a_cv", "aggregate_name": "cv", "real_time": 1.1, "time_unit": "ms"},
      {"name": "a_p99", "aggregate_name": "p99", "real_time": 8, "time_unit": "ms"},
      {"name": "f_BigO", "aggregate_name": "BigO", "real_coefficient": 3},
      {"name": "f_RMS", "aggregate_name": "RMS", "rms": 0.1})"),
                                    "in", "");
  EXPECT_THAT(figure_lines(figures),
              ElementsAre("a/time_ms = 2 ms lower", "b/time_ms = 7 ms lower"));
  EXPECT_THAT(figures[0].samples, ElementsAre(1, 9, 2));
  EXPECT_EQ(figures[0].stddev, 4.5);
}

TEST(GoogleBenchmark, FallsBackToTheMedianThenTheMeanAndNeverToTheDeviation) {
  EXPECT_THAT(
      google(R"(
      {"name": "a_mean", "real_time": 4, "time_unit": "ms"},
      {"name": "a_median", "real_time": 3, "time_unit": "ms"},
      {"name": "b_mean", "real_time": 5, "time_unit": "ms"},
      {"name": "c_stddev", "real_time": 6, "time_unit": "ms"})"),
      ElementsAre("a/time_ms = 3 ms lower", "b/time_ms = 5 ms lower", "c/time_ms = - ms lower"));
}

TEST(GoogleBenchmark, KeepsARepetitionWhoseNameEndsLikeAnAggregate) {
  EXPECT_THAT(google(R"({"name": "find_median", "run_type": "iteration", "real_time": 2e6})"),
              ElementsAre("find_median/time_ms = 2 ms lower"));
}

TEST(GoogleBenchmark, JudgesRatesAndOnlyShowsOtherCounters) {
  EXPECT_THAT(
      google(R"({"name": "a", "real_time": 1e6, "iterations": 5, "threads": 1,
      "bytes_per_second": 8, "frames/s": 60, "hits": 3, "ratio": NaN, "share": -Infinity,
      "time_ms": 4})"),
      ElementsAre("a/time_ms = 1 ms lower", "a/bytes_per_second = 8 B/s higher",
                  "a/frames_per_s = 60 frames/s higher", "a/hits = 3 unknown",
                  "a/ratio = - unknown", "a/share = - unknown", "a/counter_time_ms = 4 unknown"));
}

TEST(GoogleBenchmark, NeverGivesAFailedOrSkippedCaseATime) {
  const std::string entries = R"(
      {"name": "a", "real_time": 5},
      {"name": "a", "error_occurred": true, "error_message": "no \"disk\"", "real_time": 0},
      {"name": "b", "skipped": true, "skip_message": "no GPU", "real_time": 0})";
  EXPECT_THAT(google(entries),
              ElementsAre("a/time_ms ! the case failed: no \"disk\"", "b/time_ms = - ms lower"));
  EXPECT_THAT(google(entries, {{"hits"}}),
              ::testing::Contains(::testing::StartsWith("a/time_ms !")));
}

TEST(GoogleBenchmark, KeepsTwoCasesOfOneNameApartInTheOrderOfRegistration) {
  EXPECT_THAT(google(R"({"name": "a", "family_index": 4, "real_time": 9e6},
                        {"name": "a", "family_index": 1, "real_time": 1e6},
                        {"name": "a#2", "family_index": 5, "real_time": 3e6})"),
              ElementsAre("a/time_ms = 1 ms lower", "a#2/time_ms = 9 ms lower",
                          "a#2#2/time_ms = 3 ms lower"));
}

TEST(GoogleBenchmark, ReadsAnOldReportWithABareBackslashInItsContext) {
  EXPECT_THAT(imported("google-benchmark", R"({"context": {"executable": "C:\Users\a.exe"},
                                               "benchmarks": [{"name": "a", "real_time": 1e6}]})"),
              ElementsAre("a/time_ms = 1 ms lower"));
}

TEST(GoogleBenchmark, NamesTheLineAndCauseOfBadInput) {
  EXPECT_ERROR(google(R"({"name": "a", "real_time": 1, "time_unit": "ticks"})"),
               "in:3: unknown time unit 'ticks'");
  EXPECT_ERROR(google(R"({"name": "a", "real_time": 1,234})"), "in:3: '1,234' has a comma");
  EXPECT_ERROR(google(R"({"name": "a", "real_time": "soon"})"), "in:3: expected a number");
  EXPECT_ERROR(google(R"({"name": "a", "real_time": -1})"), "in:3: the time of 'a' is negative");
  EXPECT_ERROR(google(R"({"name": "a"})"), "in:3: 'a' has no \"real_time\"");
  EXPECT_ERROR(google(R"({"real_time": 1})"), "in:3: a benchmark has no \"name\"");
  EXPECT_ERROR(google(""), "no cases were found");
}

TEST(GoogleBenchmark, KeepsALabelAsTheNoteOfEachFigureThatHasAValue) {
  const auto figures = read_figures(
      "google-benchmark",
      google_report(R"({"name": "a", "real_time": 1, "hits": 2, "lost": NaN, "label": "3.2 MB"},
                       {"name": "b", "real_time": 1, "label": ""})"),
      "in", "");
  std::vector<std::string> notes;
  notes.reserve(figures.size());
  for (const Figure& figure : figures) notes.push_back(for_console(figure.note));
  EXPECT_THAT(notes, ElementsAre("label: 3.2 MB", "label: 3.2 MB", "", ""));
}

const std::string google_header =
    "name,iterations,real_time,cpu_time,time_unit,bytes_per_second,items_per_second,label,"
    "error_occurred,error_message\n";

TEST(GoogleBenchmark, TellsAggregatesInACsvFromCasesThatAreNamedAlike) {
  const std::string text = "Load Average: 0.5, 0.4, 0.3\n" + google_header + R"("a",9,1,1,ms,,,,,
"a",9,3,1,ms,,,,,
"a_mean",2,2,1,ms,,,,,
"a_stddev",2,1.4,1,ms,,,,,
"a_max",2,3,1,ms,,,,,
"a_fast",9,5,1,ms,,,,,
the program's chatter, with a comma
"a",9,8,1,ms,,,,,
"sum_mean",70,4,1,ms,,,,,
"sum_median",50,6,1,ms,,,,,
"sum_BigO",,7,7,N,,,,,
"sum_RMS",,0.1,0.1,,,,,,
"gpu",,,,,,,,false,"no gpu"
"disk",,,,,,,,true,"no ""disk"""
)";
  EXPECT_EQ(detect_format(text), "google-benchmark");
  const auto figures = imported("google-benchmark", text);
  EXPECT_THAT(figures, ElementsAre("a/time_ms = 2 ms lower", "a#2/time_ms = 8 ms lower",
                                   "a_fast/time_ms = 5 ms lower", "sum_mean/time_ms = 4 ms lower",
                                   "sum_median/time_ms = 6 ms lower", "gpu/time_ms = - ms lower",
                                   "disk/time_ms ! the case failed: no \"disk\""));
  EXPECT_EQ(imported("google-benchmark", text + text), figures);
  EXPECT_ERROR(imported("google-benchmark", google_header + "\"a\",9,1"), "in:2: 3 cells where");
}

TEST(GoogleBenchmark, NamesTheLocaleBehindDecimalCommas) {
  EXPECT_ERROR(imported("google-benchmark", R"({"context": {"size": 1.048.576},
                                                "benchmarks": [{"real_time": 1,25e+02, "a": 1}]})"),
               "in:2: '1,25e+02' has a comma, which could mark decimals or thousands; a locale");
  EXPECT_ERROR(imported("google-benchmark", google_header + "\"a\",9,1,5,1,5,ms,,,,,\n"),
               "in:2: 12 cells where the header has 10; a locale");
}

}  // namespace
}  // namespace benchgate::formats
