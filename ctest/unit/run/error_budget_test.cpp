// What a whole suite risks of a false red, through the real specs, loop and judge.
#include <gtest/gtest.h>

#include "measure/fake_executor.h"
#include "measure/plan.h"
#include "run/benchmark_figures.h"
#include "run/side_by_side.h"
#include "spec/project_folder.h"
#include "stats/betting.h"

namespace benchgate::run {
namespace {

using Words = std::vector<std::string>;

/// Both builds of a suite, whose programs the executor tells apart by their working directory.
class SimulatedSuite : public FakeExecutor {
 public:
  /// Gives what a program prints, from a function that draws one noisy value.
  using Output = std::function<std::string(const Words&, const std::function<double()>& draw)>;

  SimulatedSuite(double change, double noise, Output output)
      : FakeExecutor([this, change, noise, output = std::move(output)](const Words& words, bool) {
          const auto draw = [&] {
            const double scale = words[0].starts_with("old") ? 1 : 1 + change;
            return 50 * scale * std::exp(noise * std::normal_distribution()(random_));
          };
          os::Outcome outcome = busy_for(draw());
          outcome.stderr_tail = output(words, draw);
          return outcome;
        }) {}

  void declare(const std::string& name, const ProjectFolder::Records& records, long weight = 1) {
    ours_.add_benchmark(name, records, weight);
    theirs_.add_benchmark(name, records, weight);
  }

  /// Each call of the result runs the whole suite, and gives its figures.
  std::function<std::vector<Figure>()> ready(const Words& cases = {}) {
    project_.emplace(ours_.catalog());
    if (!cases.empty()) project_->save_cases("micro", cases);
    sides_.candidate.project = *project_;
    sides_.reference.project =
        theirs_.catalog({[](Command& command) { command.words[0].insert(0, "old-"); }});
    return [this, folder = results::RunFolder::current(*project_)] {
      const RunSettings settings;
      const Context context = {*project_, folder, settings, *this, sides_};
      Results all;
      for (const IndexEntry& entry : project_->index("main")) {
        const Words& listed = project_->cases(entry.id);
        for (const std::string& name : listed.empty() ? Words{""} : listed) {
          Stage stage(context);
          const reference::Counterpart counterpart(sides_, entry.id);
          all.append(
              {.figures = compare_benchmark(context, measure::plan_of(*project_, entry.id, name),
                                            counterpart, stage)});
        }
      }
      runs.clear();
      return all.figures;
    };
  }

 private:
  ProjectFolder ours_{{{"MAX_TIME", "4s"}}};
  ProjectFolder theirs_;
  std::optional<spec::Catalog> project_;
  reference::Sides sides_;
  std::mt19937 random_{1};
};

/// A Google Benchmark program of the cases a, b and c.
std::string harness_output(const Words& words, const std::function<double()>& draw) {
  const auto flag = [&](std::string_view start) {
    const auto found =
        std::ranges::find_if(words, [&](auto& word) { return word.starts_with(start); });
    return found == words.end() ? "" : found->substr(start.size());
  };
  if (words.back() == "--help") return "--benchmark_filter";
  const std::string filter = flag("--benchmark_filter=^");
  if (!flag("--benchmark_list_tests").empty()) return filter.empty() ? "a\nb\nc\n" : "";
  return fmt::format(R"({{"benchmarks": [{{"name": "{}", "real_time": {}, "time_unit": "ms"}}]}})",
                     filter.substr(0, 1), draw());
}

TEST(ErrorBudget, OfASuiteIsSpentOnceWhateverGivesItsFigures) {
  SimulatedSuite suite(/*change=*/0.2, /*noise=*/0, harness_output);
  const ProjectFolder::Records harness = {{"COMMAND", "gb"},     {"FORMAT", "google-benchmark"},
                                          {"METRIC", "wall_ms"}, {"COMMAND", "true"},
                                          {"MEASURE", "wall"},   {"ROWS", "*"}};
  suite.declare("micro", harness, 2);
  suite.declare("whole", harness, 2);
  suite.declare("plain", {{"COMMAND", "p"}, {"MEASURE", "wall"}, {"MEASURE", "cpu"}}, 2);
  const std::vector<Figure> figures = suite.ready({"a", "b", "c"})();
  ASSERT_EQ(figures.size(), 14);
  // A clear failure stops at the first pair that its share allows, which bounds that share.
  double least_spent = 0;
  for (const Figure& figure : figures) {
    ASSERT_EQ(figure.verdict, Verdict::regressed) << figure.name() << figure.note;
    const std::size_t pairs = figure.samples.size();
    double rate = judge::error_rate;
    while (stats::wins({rate * 0.99}, std::vector(pairs, 1.0))) rate *= 0.99;
    least_spent += rate;
  }
  EXPECT_LE(least_spent, judge::error_rate);
  EXPECT_GE(least_spent, judge::error_rate / 2);
}

TEST(ErrorBudget, KeepsAWholeSuiteAtHalfItsLimitRedAtMostOnceInAHundred) {
  SimulatedSuite suite(/*change=*/0.05, /*noise=*/0.1, [](const Words& words, const auto& draw) {
    return words[0].ends_with("table") ? fmt::format("x {}\ny {}\n", draw(), draw()) : "";
  });
  suite.declare("plain", {{"COMMAND", "p"}});
  suite.declare("table",
                {{"COMMAND", "table"},
                 {"PARSE", "(?<n>[xy]) (?<time_ms>.*)"},
                 {"ROW", "{n}"},
                 {"METRIC", "wall_ms"},
                 {"COMMAND", "true"},
                 {"MEASURE", "wall"},
                 {"ROWS", "*"}},
                2);
  const auto run_suite = suite.ready();
  constexpr int suites = 600;
  int red = 0;
  for (int run = 0; run < suites; ++run) {
    const std::vector<Figure> figures = run_suite();
    ASSERT_EQ(figures.size(), 5);
    ASSERT_TRUE(std::ranges::all_of(
        figures, [](const Figure& figure) { return figure.paired.has_value(); }));
    if (std::ranges::any_of(figures, &Figure::failed)) ++red;
  }
  EXPECT_LE(red, suites / 100);
}

}  // namespace
}  // namespace benchgate::run
