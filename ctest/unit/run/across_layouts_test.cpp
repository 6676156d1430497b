// The two stages of a verdict, on programs whose time is a function of their layout.
#include <gmock/gmock.h>

#include "measure/fake_executor.h"
#include "report/reasons.h"
#include "run/comparison.h"

namespace benchgate::run {
namespace {

constexpr long as_linked = -1;

/// A program's time in a layout, for the reference or for the candidate.
using TimeIn = std::function<double(long layout, bool is_new)>;

struct Linker {
  std::optional<Reason> obstacle;
  long most_layouts = 1000;
  measure::BothSides<long> selected = {as_linked, as_linked};
  long links = 0;
  int preparations = 0;
};

class FakeLayouts : public measure::Layouts {
 public:
  explicit FakeLayouts(Linker& linker) : linker_(linker) {}

  std::optional<Reason> prepare(const measure::BothSides<std::vector<Source>>& /*sources*/,
                                Milliseconds /*allowance*/) override {
    ++linker_.preparations;
    linker_.selected = {0, 0};
    return linker_.obstacle;
  }
  [[nodiscard]] bool has_time_for(long layouts) const override {
    return layouts <= linker_.most_layouts;
  }
  [[nodiscard]] Source laid_out(measure::Version /*side*/, const Source& source) const override {
    Source changed = source;
    changed.command.words.emplace_back("laid out");
    return changed;
  }
  void select(const measure::BothSides<long>& layouts) override {
    if (layouts != linker_.selected && ++linker_.links > linker_.most_layouts) {
      throw judge::OutOfTrials{{Why::too_few_layouts}};
    }
    linker_.selected = layouts;
  }

 private:
  Linker& linker_;
};

struct Program {
  bool has_threads = false;
  Column column;
};

Figure judged(const TimeIn& time_in, Linker& linker, LayoutUse use = LayoutUse::confirm,
              const Program& program = {}) {
  FakeExecutor executor([&](const auto& words, bool) {
    const bool is_new = words[0] == "new";
    os::Outcome outcome =
        busy_for(time_in(words.size() > 1 ? linker.selected[is_new ? 1 : 0] : as_linked, is_new));
    outcome.activity.parallel = program.has_threads ? 90 : 0;
    return outcome;
  });
  Source candidate = timed({"new"});
  candidate.sampling.layouts = use;
  candidate.defaults = program.column;
  return compare_sources(timed({"old"}), candidate, {}, executor,
                         [&] { return std::make_unique<FakeLayouts>(linker); })[0];
}

Figure judged(const TimeIn& time_in, LayoutUse use = LayoutUse::confirm) {
  Linker linker;
  return judged(time_in, linker, use);
}

/// One position in four is slow. The commit moves the code on by one, and scales its work.
TimeIn slow_position(long linked_position, double work = 1) {
  return [=](long layout, bool is_new) {
    // Each block starts at a random position, as real ones do.
    const long start = layout == as_linked
                           ? linked_position
                           : layout + static_cast<long>(std::mt19937(layout / 4)() % 4);
    const long position = start + (is_new ? 1 : 0);
    return (position % 4 == 1 ? 90 : 50) * (is_new ? work : 1);
  };
}

TEST(Layouts, PassAChangeThatOnlyTheLinkExplains) {
  const Figure slower = judged(slow_position(0));
  EXPECT_EQ(slower.verdict, Verdict::ok);
  EXPECT_TRUE(report::needs_explanation(slower));
  EXPECT_EQ(report::explanation(slower), "+80.0% as linked, +0.0% across 28 layouts");
  EXPECT_EQ(judged(slow_position(1)).verdict, Verdict::ok);
  EXPECT_EQ(judged(slow_position(0), LayoutUse::off).verdict, Verdict::regressed);
  EXPECT_EQ(judged(slow_position(1), LayoutUse::off).verdict, Verdict::improved);
}

TEST(Layouts, FindTheSlowdownBehindALuckyLink) {
  const Figure figure = judged(slow_position(1, 1.2));
  EXPECT_EQ(figure.verdict, Verdict::regressed);
  EXPECT_NEAR(figure.paired->estimate, 0.2, 1e-9);
  EXPECT_LT(figure.paired->as_linked, -0.3);
  EXPECT_EQ(figure.paired->layouts, 32);
}

TEST(Layouts, ProveAClearSlowdownSingly) {
  const Figure figure = judged([](long, bool is_new) { return is_new ? 100 : 50; });
  EXPECT_EQ(figure.verdict, Verdict::regressed);
  EXPECT_EQ(figure.paired->layouts, 9);
  EXPECT_EQ(figure.paired->pairs, 9);
}

TEST(Layouts, AreLinkedForAPassOnlyUnderAlways) {
  Linker linker;
  EXPECT_EQ(judged(slow_position(1, 1.8), linker).verdict, Verdict::ok);
  EXPECT_EQ(linker.preparations, 0);
  EXPECT_EQ(judged(slow_position(1, 1.8), LayoutUse::always).verdict, Verdict::regressed);
}

TEST(Layouts, SeeALostAlignmentThatMostLayoutsDoNotShow) {
  const TimeIn unaligned = [](long layout, bool is_new) {
    return is_new && (layout == as_linked || layout % 4 == 1) ? 100 : 50;
  };
  EXPECT_NEAR(judged(unaligned).change().value(), 0.25, 1e-9);
  EXPECT_EQ(judged(unaligned).verdict, Verdict::regressed);
}

TEST(Layouts, DecideWhatLiesOnTheLimitAsLinked) {
  const TimeIn wavering = [noise = std::mt19937(1)](long layout, bool is_new) mutable {
    return is_new && layout == as_linked ? std::normal_distribution(55.0, 0.1)(noise) : 50;
  };
  EXPECT_EQ(judged(wavering).verdict, Verdict::ok);
  const Figure as_it_is = judged(wavering, LayoutUse::off);
  EXPECT_TRUE(as_it_is.has(Why::out_of_time) || as_it_is.has(Why::over_half_the_limit));
}

TEST(Layouts, TakeNoStallForASlowLayout) {
  const TimeIn stalling = [run = 0](long, bool is_new) mutable {
    return is_new && ++run % 4 == 0 ? 250 : 50;
  };
  Linker linker;
  const Figure figure =
      judged(stalling, linker, LayoutUse::always, {.column = {.statistic = Statistic::median}});
  EXPECT_EQ(figure.verdict, Verdict::ok);
  EXPECT_TRUE(figure.has(Why::more_slow_runs) && figure.paired->layouts > 0);
}

TEST(Layouts, LeaveARedThatCannotBeLinkedAgainAndSaySo) {
  Linker linker = {.obstacle = Reason{Why::nothing_to_link}};
  const Figure figure = judged(slow_position(0), linker);
  EXPECT_EQ(figure.verdict, Verdict::regressed);
  EXPECT_THAT(report::explanation(figure), testing::StartsWith("judged as linked"));
}

TEST(Layouts, ConfirmTheMeanOfAProgramThatNowStalls) {
  const Figure figure =
      judged([run = 0](long, bool is_new) mutable { return is_new && ++run % 4 == 0 ? 250 : 50; });
  EXPECT_EQ(figure.verdict, Verdict::regressed);
  EXPECT_TRUE(figure.has(Why::mean_decides) && figure.paired->layouts > 0);
}

TEST(Layouts, AreTakenSinglyWhereBlocksDoNotFit) {
  Linker slow_links = {.most_layouts = 22};
  Linker quick_links;
  for (const Figure& figure :
       {judged([](long, bool is_new) { return is_new ? 100 : 50; }, slow_links),
        judged([](long, bool is_new) { return is_new ? 4000 : 2000; }, quick_links)}) {
    EXPECT_EQ(figure.verdict, Verdict::regressed);
    EXPECT_EQ(figure.paired->layouts, 8);
  }
}

TEST(Layouts, LeaveTheVerdictAsLinkedWhenTooFewFitAndSaySo) {
  for (Linker linker : {Linker{.obstacle = Reason{Why::too_few_layouts}}, Linker{.most_layouts = 0},
                        Linker{.most_layouts = 3}}) {
    const Figure figure = judged([](long, bool is_new) { return is_new ? 100 : 50; }, linker);
    EXPECT_EQ(figure.verdict, Verdict::regressed);
    EXPECT_THAT(report::explanation(figure),
                testing::StartsWith("judged as linked, because too few layouts fit"));
  }
}

TEST(Layouts, LeaveARateAsLinkedWithItsTime) {
  Linker linker = {.most_layouts = 3};
  FakeExecutor executor([](const auto& words, bool) {
    const double time = words[0] == "old" ? 1000 : words.back() == "laid out" ? 2500 : 2000;
    return printing(fmt::format("BenchmarkCopy 10 {} ns/op {} MB/s\n", time, 1e5 / time));
  });
  const auto figures = compare_sources(go_benchmark("old"), go_benchmark("new"), {}, executor,
                                       [&] { return std::make_unique<FakeLayouts>(linker); });
  EXPECT_TRUE(figures.at(0).has(Why::no_time_for_layouts));
  EXPECT_EQ(figures.at(1).verdict, Verdict::regressed);
}

TEST(Layouts, WithholdARedThatTheFewWhichFitContradict) {
  Linker linker = {.most_layouts = 3};
  const Figure figure = judged(
      [](long layout, bool is_new) { return is_new && layout == as_linked ? 100 : 50; }, linker);
  EXPECT_EQ(figure.verdict, Verdict::unjudged);
  EXPECT_THAT(report::explanation(figure), testing::HasSubstr("too few layouts to decide"));
  EXPECT_FALSE(figure.has(Why::how_to_accept) || figure.has(Why::out_of_time));
}

TEST(Layouts, TakenSinglyBlameNoMoveThatLosesAtMostPositions) {
  constexpr unsigned verdicts = 200;
  unsigned red = 0;
  for (unsigned seed = 0; seed < verdicts; ++seed) {
    const TimeIn sawtooth = [seed](long layout, bool is_new) {
      std::seed_seq seeds = {seed, static_cast<unsigned>(layout / measure::layouts_in_block)};
      const auto start = static_cast<long>(std::minstd_rand(seeds)() / 16 % 4);
      const long position = (layout == as_linked ? 0 : start + layout) + (is_new ? 1 : 0);
      return 50 * std::pow(1.25, position % 4);
    };
    Linker linker = {.most_layouts = 31};
    red += judged(sawtooth, linker).failed() ? 1 : 0;
  }
  EXPECT_LE(red, verdicts / 100);
}

TEST(Layouts, CatchTenPercentOnThreadsThatCompeteForTheCores) {
  int red = 0;
  for (unsigned seed = 0; seed < 30; ++seed) {
    // Its two threads share one core for none of the run, for all of it, or for a part.
    const TimeIn competing = [random = std::mt19937(seed)](long, bool is_new) mutable {
      const double shared = std::uniform_real_distribution(-0.6, 1.2)(random);
      return (is_new ? 33 : 30) * (1 + std::clamp(shared, 0.0, 1.0) / 1.5);
    };
    Linker linker;
    const Program program = {.has_threads = true, .column = {.tolerances = {{0.025}}}};
    red += judged(competing, linker, LayoutUse::confirm, program).failed() ? 1 : 0;
  }
  EXPECT_GE(red, 27);
}

TEST(Layouts, KeepTheErrorRateWhenEachHasItsOwnLuck) {
  constexpr unsigned verdicts = 600;
  unsigned red = 0;
  for (unsigned seed = 0; seed < verdicts; ++seed) {
    const TimeIn at_half_the_limit = [seed](long layout, bool is_new) {
      std::seed_seq seeds = {seed, static_cast<unsigned>(layout), is_new ? 1U : 0U};
      std::minstd_rand luck(seeds);
      return (is_new ? 525 : 500) * std::uniform_real_distribution(0.8, 1.2)(luck);
    };
    red += judged(at_half_the_limit).failed() ? 1 : 0;
  }
  EXPECT_LE(red, verdicts / 100);
}

}  // namespace
}  // namespace benchgate::run
