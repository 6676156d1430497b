// The checks that hold against a baseline and against a reference alike.
#include <gmock/gmock.h>

#include "judge/solo_rule.h"
#include "measure/fake_executor.h"
#include "measure/sources.h"
#include "report/reasons.h"
#include "run/comparison.h"

namespace benchgate::run {
namespace {

/// The candidate's figure against a saved run of the reference, and against the reference itself.
std::array<Figure, 2> by_both_paths(const Source& before, const Side& old_one, const Source& after,
                                    const Side& new_one) {
  FakeExecutor executor = versions(old_one, new_one);
  const Results saved = {.figures = measure_alone(before, measure::sampler_for(before, executor))};
  Results now = {.figures = measure_alone(after, measure::sampler_for(after, executor))};
  judge::judge_against(now, saved);
  return {now.figures[0], compare_sources(before, after, {}, executor)[0]};
}

Side prints(const std::string& text) {
  return [=](bool) { return printing(text); };
}

TEST(BothPaths, AgreeOnZeroAndOnUnits) {
  const struct {
    const char *old_unit, *old_text, *new_unit, *new_text;
    Verdict verdict;
  } cases[] = {{"ms", "0", "ms", "4", Verdict::unjudged},
               {"op/s", "0", "op/s", "7", Verdict::improved},
               {"op/s", "7", "op/s", "0", Verdict::regressed},
               {"KiB", "0", "KiB", "4", Verdict::regressed},
               {"ms", "0", "ms", "0", Verdict::ok},
               {"ms", "4", "ms", "0", Verdict::improved},
               {"KiB", "2048", "MiB", "2", Verdict::ok},
               {"KiB", "4", "ms", "4", Verdict::unjudged}};
  for (const auto& [old_unit, old_text, new_unit, new_text, verdict] : cases) {
    for (const Figure& figure : by_both_paths(reporting("old", old_unit), prints(old_text),
                                              reporting("new", new_unit), prints(new_text))) {
      EXPECT_EQ(to_string(figure.verdict), to_string(verdict))
          << old_text << old_unit << " to " << new_text << new_unit;
    }
  }
}

TEST(BothPaths, RefuseAnExactValueThatVaries) {
  Source exact = reporting("new", "");
  exact.columns[0].better = Better::exact;
  const Side varies = [run = 0](bool) mutable { return printing(++run % 3 == 0 ? "5" : "4"); };
  for (const Figure& figure : by_both_paths(reporting("old", ""), prints("4"), exact, varies)) {
    EXPECT_EQ(figure.verdict, Verdict::error);
    EXPECT_THAT(figure.note, testing::HasSubstr("it is EXACT, but was"));
  }
  Source old_exact = exact;
  old_exact.command.words = {"old"};
  FakeExecutor executor = versions(varies, prints("4"));
  const Figure figure = compare_sources(old_exact, exact, {}, executor)[0];
  EXPECT_TRUE(figure.verdict == Verdict::unjudged && figure.has(Why::reference_failed));
}

TEST(BothPaths, TakeNoGainFromWorkThatWasKilled) {
  const Side leaves_a_child = [](bool) {
    os::Outcome outcome = busy_for(2);
    outcome.left_running = true;
    return outcome;
  };
  for (const Figure& figure :
       by_both_paths(timed({"old"}), steady(50), timed({"new"}), leaves_a_child)) {
    EXPECT_EQ(figure.verdict, Verdict::unjudged);
    EXPECT_THAT(report::explanation(figure), testing::HasSubstr("a process was left running"));
  }
}

}  // namespace
}  // namespace benchgate::run
