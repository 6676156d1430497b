// How two versions of a Google Benchmark case are paired.
#include <gtest/gtest.h>

#include "measure/fake_executor.h"
#include "run/comparison.h"

namespace benchgate::run {
namespace {

struct GoogleCase {
  std::string name = "a";
  /// Further members of its entry in the report.
  std::string counters;
  /// What each iteration of the new version adds to 10 ms of work.
  double more_work = 0;
  double sleep = 0;
  /// How long each iteration is runnable while other programs have the cores.
  double delay = 0;
};

Source google_program(const std::string& word) {
  return {
      .kind = SelfReported{ToolFormat{"google-benchmark"}}, .benchmark = "b", .command = {{word}}};
}

Figure compared_case(const GoogleCase& program) {
  FakeExecutor executor([&](const auto& words, bool together) {
    const auto has = [&](std::string_view start) {
      return std::ranges::any_of(words, [&](auto& word) { return word.starts_with(start); });
    };
    if (has("--help")) return printing("--benchmark_filter");
    if (has("--benchmark_list")) return printing(has("--benchmark_filter") ? "" : program.name);
    const bool is_new = words[0] == "new";
    const double cpu = 10 + (is_new ? program.more_work : 0);
    const double sleep = is_new ? program.sleep : 0;
    // Its start-up is so long that watching the whole program shows no sleep.
    os::Outcome outcome = busy_for(1000);
    outcome.waits = 50;
    outcome.activity.waiting = Milliseconds(sleep);
    outcome.stderr_tail = fmt::format(
        R"({{"benchmarks": [{{"name": "{}", "real_time": {}, "cpu_time": {}, "time_unit": "ms"{}}}]}})",
        program.name, sleep + cpu + program.delay + (together ? 10 : 0), cpu, program.counters);
    return outcome;
  });
  return compare_sources(google_program("old"), google_program("new"), {}, executor)[0];
}

TEST(GoogleBenchmarkCase, SharesACoreAndIsJudgedByItsCpuTime) {
  const Figure figure =
      compared_case({.counters = R"(, "items_per_second": 5, "hits": 2)", .more_work = 1.5});
  EXPECT_EQ(figure.paired.value().method, "shared-core");
  EXPECT_EQ(figure.verdict, Verdict::regressed);
  EXPECT_EQ(figure.value, 11.5);
}

TEST(GoogleBenchmarkCase, IsAlternatedOnceItSleeps) {
  const Figure figure = compared_case({.sleep = 5});
  EXPECT_EQ(figure.verdict, Verdict::regressed);
  EXPECT_TRUE(figure.has(Why::program_waits));
}

TEST(GoogleBenchmarkCase, SharesACoreThoughABusyMachineDelaysIt) {
  EXPECT_EQ(compared_case({.delay = 8}).paired.value().method, "shared-core");
}

TEST(GoogleBenchmarkCase, IsAlternatedWhenItHasAClockOfItsOwn) {
  for (GoogleCase program :
       {GoogleCase{"a/real_time"}, GoogleCase{"a/manual_time"}, GoogleCase{"a/threads:2"},
        GoogleCase{"a", R"(, "replies_per_s": 9)"}}) {
    program.more_work = 5;
    const Figure figure = compared_case(program);
    EXPECT_EQ(figure.paired.value().method, "alternate") << program.name;
    EXPECT_TRUE(figure.has(Why::own_clock)) << program.name;
  }
}

TEST(GoogleBenchmarkCase, ASumIsJudgedThoughNoWarmUpSettledTheIterations) {
  FakeExecutor executor([](const auto& words, bool /*together*/) {
    const auto has = [&](std::string_view word) { return std::ranges::count(words, word) > 0; };
    if (has("--help")) return printing("--benchmark_filter <integer>x");
    if (has("--benchmark_list_tests=true")) return printing(words.size() > 3 ? "" : "a");
    const int iterations = has("--benchmark_min_time=0.001000")                   ? 5
                           : has("--benchmark_min_time=70x") || words[0] == "old" ? 70
                                                                                  : 90;
    os::Outcome outcome = busy_for(20);
    outcome.stderr_tail = fmt::format(
        R"({{"benchmarks": [{{"name": "a", "real_time": 1, "iterations": {}, "visits": {}}}]}})",
        iterations, 3 * iterations);
    return outcome;
  });
  const auto source = [](const std::string& word) {
    Source declared = google_program(word);
    declared.columns = {{.name = "visits", .better = Better::exact}};
    declared.sampling.pairing = Pairing::alternate;
    declared.sampling.warmup = 0;
    return declared;
  };
  const Figure visits = compare_sources(source("old"), source("new"), {}, executor).at(1);
  EXPECT_EQ(visits.verdict, Verdict::ok);
  EXPECT_EQ(visits.value, 210);
  EXPECT_EQ(visits.note, "");
}

}  // namespace
}  // namespace benchgate::run
