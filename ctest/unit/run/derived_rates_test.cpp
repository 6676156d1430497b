// A harness's rate beside the time that it is worked out from.
#include <gmock/gmock.h>

#include "judge/solo_rule.h"
#include "measure/fake_executor.h"
#include "measure/sources.h"
#include "report/console.h"
#include "run/comparison.h"

namespace benchgate::run {
namespace {

/// The reference takes 1000 ns at 100 MB/s.
FakeExecutor now_at(double nanoseconds, double rate) {
  return FakeExecutor([=](const auto& words, bool) {
    const bool is_new = words[0] == "new";
    return printing(fmt::format("BenchmarkCopy 10 {} ns/op {} MB/s\n", is_new ? nanoseconds : 1000,
                                is_new ? rate : 100));
  });
}

Results in_pairs(FakeExecutor executor,
                 const judge::Terms& terms = {.acceptances = std::vector<judge::Acceptance>()}) {
  return {.figures = compare_sources(go_benchmark("old"), go_benchmark("new"), terms, executor)};
}

Results against_stored(FakeExecutor executor) {
  const auto alone = [&](const Source& source) {
    return Results{.figures = measure_alone(source, measure::sampler_for(source, executor))};
  };
  Results now = alone(go_benchmark("new"));
  judge::judge_against(now, alone(go_benchmark("old")));
  return now;
}

TEST(DerivedRate, SharesItsTimesVerdictAsOneFinding) {
  for (const Results& results :
       {in_pairs(now_at(1110, 90.09)), against_stored(now_at(1110, 90.09))}) {
    EXPECT_EQ(results.count(Verdict::regressed), 2);
    EXPECT_THAT(tally(results), testing::StartsWith("1 regressed"));
    EXPECT_THAT(report::console_verdicts(results),
                testing::AllOf(testing::HasSubstr("REGRESSED b/BenchmarkCopy/time_ms"),
                               testing::HasSubstr("\nregressed b/BenchmarkCopy/bytes_per_second")));
  }
}

TEST(DerivedRate, SpendsNoBudgetAndNeedsNoTrailerOfItsOwn) {
  const Results red = in_pairs(now_at(2000, 50));
  EXPECT_EQ(red.figures[0].paired->pairs, 8);
  EXPECT_TRUE(red.figures[0].has(Why::how_to_accept) && !red.figures[1].has(Why::how_to_accept));
  const Results accepted = in_pairs(now_at(2000, 50), {.acceptances = {{{"*/time_ms", 1.5}}}});
  EXPECT_EQ(accepted.count(Verdict::accepted), 2);
}

TEST(DerivedRate, IsJudgedByItselfWhenTheWorkChanged) {
  for (const Results& results : {in_pairs(now_at(1000, 50)), against_stored(now_at(1000, 50))}) {
    EXPECT_EQ(results.figures[0].verdict, Verdict::ok);
    EXPECT_TRUE(results.figures[1].failed_by_itself());
  }
}

}  // namespace
}  // namespace benchgate::run
