#include <gmock/gmock.h>

#include "expect_error.h"
#include "figure_lines.h"

namespace benchgate::formats {
namespace {

using ::testing::ElementsAre;

TEST(Hyperfine, GivesTheMedianOfTheTimesWithItsOwnDeviation) {
  const std::string text = R"({"results": [
      {"command": "gzip a", "mean": 4, "stddev": 0.5, "user": 1, "system": 0.5, "times": [1, 9, 2],
       "exit_codes": [0, 0, 0], "parameters": {"n": "1"}},
      {"command": "gzip a", "mean": 0.004, "median": 0.003, "stddev": null}]})";
  const auto figures = read_figures("hyperfine", text, "in", "");
  EXPECT_THAT(figure_lines(figures),
              ElementsAre("gzip a/time_ms = 2000 ms lower", "gzip a#2/time_ms = 3 ms lower"));
  EXPECT_EQ(figures[0].stddev, 500);
  EXPECT_EQ(imported("hyperfine", text, {{"cpu_ms"}})[0], "gzip a/cpu_ms = 1500 ms lower");
}

TEST(Hyperfine, FailsACommandThatFailedInAnyRun) {
  EXPECT_THAT(
      imported("hyperfine", R"({"results": [{"command": "a", "mean": 1, "exit_codes": [3, 0]},
                                                    {"command": "b", "mean": 1, "exit_codes": [null]}]})"),
      ElementsAre("a/time_ms ! the command exited with 3",
                  "b/time_ms ! a signal ended the command"));
}

TEST(Nanobench, GivesTheMedianEpochPerUnitOfTheBatch) {
  const std::string text = R"json({"results": [{"title": "t", "name": "copy", "batch": 4,
      "complexityN": -1, "median(elapsed)": 9, "measurements": [{"elapsed": 0.004, "instructions": 80},
      {"elapsed": 0.008, "instructions": 80}, {"elapsed": 0.1, "instructions": 80}]}]})json";
  EXPECT_THAT(imported("nanobench", text), ElementsAre("copy/time_ms = 2 ms lower"));
  EXPECT_THAT(imported("nanobench", text, {{"instructions"}}),
              ElementsAre("copy/instructions = 20 lower"));
}

TEST(Nanobench, TellsNamesakesApartBySizeAndTitle) {
  EXPECT_THAT(imported("nanobench", R"json({"results": [
      {"title": "set", "name": "find", "median(elapsed)": 1},
      {"title": "map", "name": "find", "median(elapsed)": 2},
      {"title": "map", "name": "find", "complexityN": 64, "median(elapsed)": 3}]})json"),
              ElementsAre("set/find/time_ms = 1000 ms lower", "map/find/time_ms = 2000 ms lower",
                          "find/64/time_ms = 3000 ms lower"));
}

TEST(CustomJson, NamesAndDirectsEachMetricByItsUnit) {
  EXPECT_THAT(imported("custom-json", R"([
      {"name": "caf\u00e9", "unit": "µs", "value": 1500}, {"name": "café", "unit": "ops/ms", "value": 2},
      {"name": "café", "unit": "ns/op", "value": "5e6"}, {"name": "heap", "unit": "KiB", "value": 2},
      {"Name": "score", "UNIT": "stars", "value": 7, "better": "higher"},
      {"name": "later", "unit": "ms", "value": null}, {"name": "sum", "unit": "s", "value": 1, "passed": false}])"),
              ElementsAre("café/time_ms = 1.5 ms lower", "café/ops_per_second = 2000 ops/s higher",
                          "café#2/time_ms = 5 ms lower", "heap/bytes = 2048 B unknown",
                          "score/stars = 7 stars higher", "later/time_ms = - ms lower",
                          "sum/time_ms ! the result failed its own verification"));
}

TEST(CustomJson, ReadsEverySpellingOfARange) {
  const auto spread = [](const std::string& range) {
    const std::string text = R"([{"name": "a", "unit": "s", "value": 60, "range": )" + range + "}]";
    return read_figures("custom-json", text, "in", "")[0].stddev;
  };
  for (const char* range : {"3", "\"3\"", "\"± 3\"", "\"+/- 5%\"", "\"3000 ms\""}) {
    EXPECT_EQ(spread(range), 3000) << range;
  }
  EXPECT_EQ(spread("\"wide\""), std::nullopt);
}

TEST(CustomJson, NamesTheLineAndCauseOfBadInput) {
  const auto read = [](const std::string& members) {
    return imported("custom-json", "[\n{\"name\": \"a\", " + members + "}]");
  };
  EXPECT_ERROR(read(R"("unit": "ms", "value": "1,234")"), "in:2: '1,234' has a comma");
  EXPECT_ERROR(read(R"("unit": "msek", "value": 1)"), "in:2: unknown unit 'msek'");
  EXPECT_THAT(read(R"("unit": "Cycles", "value": 1)"), ElementsAre("a/Cycles = 1 Cycles unknown"));
  EXPECT_ERROR(read(R"("value": 1)"), "in:2: 'a' has no \"unit\"");
  EXPECT_ERROR(read(R"("unit": "ms")"), "in:2: 'a' has no \"value\"");
  EXPECT_ERROR(read(R"("unit": "h", "value": 1e308)"), "a/time_ms is too large");
  EXPECT_ERROR(read(R"("extra": )" + std::string(100, '[')),
               "in:2: nested deeper than the limit of 64");
}

TEST(Hyperfine, ReadsTheJsonOfRelease2) {
  const std::string text =
      R"({"schema_version": 2, "primary_metric": "time_wall_clock", "results": [
      {"command": "gzip -1 a", "name": "pack", "parameters": {"n": {"value": "1"}},
       "measurements": [{"time_wall_clock": {"value": 3, "unit": "second"}, "exit_code": 0},
                        {"time_wall_clock": {"value": 1, "unit": "second"}, "exit_code": 0}],
       "summary": {"time_wall_clock": {"unit": "second", "mean": 2, "stddev": 1.5, "median": 2},
                   "time_user": {"unit": "second", "mean": 1}, "time_system": {"mean": 0.5},
                   "memory_peak_resident": {"unit": "byte", "mean": 4096}}},
      {"name": "pack", "command": "gzip -9 a", "parameters": {"n": {"value": "9"}},
       "summary": {"time_wall_clock": {"unit": "millisecond", "median": 7, "stddev": null}}},
      {"command": "false", "measurements": [{"time_wall_clock": {"value": 1}, "exit_code": 1}]}]})";
  EXPECT_EQ(detect_format(text), "hyperfine");
  const auto figures = read_figures("hyperfine", text, "in", "");
  EXPECT_THAT(figure_lines(figures), ElementsAre("pack (n = 1)/time_ms = 2000 ms lower",
                                                 "pack (n = 9)/time_ms = 7 ms lower",
                                                 "false/time_ms ! the command exited with 1"));
  EXPECT_THAT(figures[0].samples, ElementsAre(3000, 1000));
  EXPECT_EQ(figures[0].stddev, 1500);
  EXPECT_EQ(imported("hyperfine", text, {{"cpu_ms"}})[0], "pack (n = 1)/cpu_ms = 1500 ms lower");
}

TEST(Hyperfine, ReadsTheCsvOfEitherRelease) {
  for (const char* const text :
       {"command,mean,stddev,median,user,system,min,max,parameter_n\n"
        "\"a, b\",9,0.5,0.002,1,0.5,0,9,2\n\"a, b\",9,0,0.004,1,1,0,9,1\n",
        "Benchmark 1: a, b\r\ncommand;median;mean;user;system;parameter_n\r\n"
        "a, b;0.002;9;1;0.5;2\r\na, b;0.004;9;1;1;1\r\nSummary\r\n",
        "command;median;mean;user;system;parameter_n\na, b;2,0E-3;9;1;0,5;2\na, b;0,0040;9;1;1;1\n",
        "command,time_wall_clock_unit,time_wall_clock_mean,time_wall_clock_median,time_cpu_unit,"
        "time_cpu_mean,parameter_n\n\"a, b\",ms,9,2,s,1.5,2\n\"a, b\",ms,9,4,s,2,1\n"}) {
    EXPECT_EQ(detect_format(text), "hyperfine");
    EXPECT_THAT(
        imported("hyperfine", text, {{"*"}}),
        ElementsAre("a, b (n = 2)/time_ms = 2 ms lower", "a, b (n = 2)/cpu_ms = 1500 ms lower",
                    "a, b (n = 1)/time_ms = 4 ms lower", "a, b (n = 1)/cpu_ms = 2000 ms lower"));
  }
  EXPECT_EQ(detect_format("command\tmean_ms\na\t1\n"), std::nullopt);
  const std::string header = "command,mean,stddev,median\n";
  EXPECT_ERROR(imported("hyperfine", header + "a,1,0"),
               "in:2: 3 cells where the header has 4; was");
  EXPECT_ERROR(imported("hyperfine", header + "a,-1,0,-1\n"), "in:2: the time of 'a' is negative");
  EXPECT_ERROR(imported("hyperfine", header + "a,soon,0,1\n"), "in:2: 'soon' is not a number");
  EXPECT_ERROR(imported("hyperfine", "command,instructions_mean\na,5\n"), "no wall-clock time");
}

TEST(Nanobench, TakesACounterThatWasNeverReadForAbsent) {
  const auto counted = [](int instructions, int faults) {
    return imported("nanobench",
                    fmt::format(R"({{"results": [{{"name": "a", "measurements": [{{"elapsed": 1,
                        "instructions": {}, "cpucycles": 0, "branchmisses": 0, "pagefaults": {}}}]}}]}})",
                                instructions, faults),
                    {{"instructions", "cpucycles", "branchmisses", "pagefaults"}});
  };
  EXPECT_THAT(counted(0, 2), ElementsAre("a/instructions = - lower", "a/cpucycles = - lower",
                                         "a/branchmisses = - lower", "a/pagefaults = 2 lower"));
  EXPECT_THAT(counted(7, 0), ElementsAre("a/instructions = 7 lower", "a/cpucycles = - lower",
                                         "a/branchmisses = 0 lower", "a/pagefaults = 0 lower"));
}

}  // namespace
}  // namespace benchgate::formats
