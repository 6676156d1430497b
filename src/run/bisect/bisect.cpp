#include "run/bisect/bisect.h"

#include <algorithm>
#include <bit>
#include <cmath>
#include <functional>

#include "formats/pattern.h"
#include "measure/plan.h"
#include "model/names.h"
#include "model/text.h"
#include "model/timeline.h"
#include "model/unit.h"
#include "os/file_tree.h"
#include "reference/needs.h"
#include "reference/tools/git.h"
#include "results/results_json.h"
#include "run/bisect/commit_pair.h"

namespace benchgate::run {
namespace {

/// A step that MAX_TIME left undecided gets this many times as long.
constexpr double second_patience = 4;
constexpr double hang_factor = 20;
constexpr Milliseconds shortest_hang{10'000};
/// A commit that brought less than this share of the whole change was one step of several.
constexpr double share_of_a_lone_step = 2.0 / 3;

std::set<TestId> tests_matching(const spec::Catalog& project, const std::string& regex) {
  formats::Pattern pattern(regex);
  std::set<TestId> tests;
  for (const Project::Suite& suite : project.suites) {
    for (const IndexEntry& entry : project.index(suite.name)) {
      const std::string test = fmt::format("bench.{}.{}", suite.name, entry.name);
      const std::vector<std::string>& cases = project.cases(entry.id);
      if (cases.empty() && pattern.search(test)) tests.insert({entry.id});
      for (const std::string& name : cases) {
        if (pattern.search(fmt::format("{}/{}", test, name))) tests.insert({entry.id, name});
      }
    }
  }
  if (tests.empty()) fail("no benchmark's test matches '{}'", regex);
  return tests;
}

/// Text that differs whenever an earlier measurement would no longer hold.
std::string circumstances(const spec::Catalog& project) {
  reference::NamedPaths named;
  named.add_declared(project);
  std::string text;
  for (const auto* paths : {&named.programs, &named.data}) {
    for (const reference::Path& path : *paths) {
      if (os::is_regular_file(path) && !reference::lies_in(path, project.binary_dir))
        text += std::to_string(os::status_of(path).value_or(os::FileStatus()).modified_ns);
    }
  }
  for (const std::string& name : os::environment_names()) {
    if (name.starts_with("BENCHGATE_")) text += name + os::environment(name.c_str()).value_or("");
  }
  return text;
}

bool is_beyond_limit(const Figure& figure) {
  return figure.failed_by_itself() && figure.verdict != Verdict::error;
}

bool has_risen(const Figure& figure) { return figure.value > figure.baseline; }

std::optional<std::string> failure_of(const Figure& figure) {
  if (figure.verdict == Verdict::error) return figure.note;
  const auto reason = std::ranges::find(figure.reasons, Why::cannot_run_there, &Reason::why);
  return reason == figure.reasons.end() ? std::nullopt : std::optional(reason->facts.at(0));
}

std::string failure_among(const std::vector<Figure>& figures) {
  for (const Figure& figure : figures) {
    if (const auto failure = failure_of(figure)) return *failure;
  }
  return "it gave no figure to compare";
}

class Search {
 public:
  Search(const reference::UserBuild& user, const BisectRequest& request,
         const RunSettings& settings, const std::string& folder, measure::Executor& executor)
      : project_(user.project),
        request_(request),
        time_(executor.time),
        commits_(user, folder, settings, executor),
        tests_(tests_matching(project_, request.tests)),
        journal_(folder + "/journal") {}

  Bisection run() && {
    found_.good = commit(request_.good);
    const Commit bad = commit(request_.bad);
    found_.good = commit(base_of(bad.hash));
    reference::CommitRange range(project_.source_dir, found_.good.hash, bad.hash);
    if (range.suspects().empty())
      fail("BAD, {}, is not newer than GOOD, {}", request_.bad, request_.good);
    try {
      commits_.share_sources_lacking_in(found_.good.hash, tests_);
    } catch (const Error& error) {
      fail("GOOD can't be measured: {}", error.what());
    }
    journal_ += fmt::format("/{:x}", stable_hash(commits_.version_of_benchmarks() +
                                                 circumstances(project_) + request_.tests));
    request_.on_start(bad, steps_for(range));
    found_.bad = probe(found_.good.hash, bad);
    request_.on_end(found_.bad);
    limit_runs();
    if (found_.bad.result == Probe::Result::bad) search(range);
    found_.builds = commits_.builds();
    os::remove_all(os::parent_folder(journal_));
    return std::move(found_);
  }

 private:
  [[nodiscard]] Commit commit(const std::string& ref) const {
    return reference::commit_named(project_.source_dir, ref);
  }

  /// No commit in between should take far longer than both GOOD and BAD.
  void limit_runs() {
    const std::string file = journal_ + "/longest-run";
    if (!os::exists(file)) os::write_file(file, fmt::format("{}", time_.longest_run.count()));
    const Milliseconds longest(parse_number(os::read_bytes(file)).value_or(0));
    time_.hang_after = std::max(hang_factor * longest, shortest_hang);
  }

  /// An exact count fails when it moves either way, but only a move in the same direction as at BAD
  /// counts as red.
  [[nodiscard]] bool is_red(const Figure& figure) const {
    return is_beyond_limit(figure) &&
           std::ranges::none_of(found_.bad.figures, [&](const Figure& at_bad) {
             return figure_key(at_bad) == figure_key(figure) &&
                    has_risen(at_bad) != has_risen(figure);
           });
  }

  [[nodiscard]] bool is_clear(const Figure& figure) const {
    return figure.passed() || (is_beyond_limit(figure) && !is_red(figure));
  }

  [[nodiscard]] Probe::Result result_of(const std::vector<Figure>& figures) const {
    using enum Probe::Result;
    if (figures.empty()) return untestable;
    if (std::ranges::any_of(figures, std::bind_front(&Search::is_red, this))) return bad;
    if (std::ranges::all_of(figures, std::bind_front(&Search::is_clear, this))) return good;
    const auto is_open = [](const Figure& figure) { return figure.passed() || figure.baseline; };
    return std::ranges::all_of(figures, is_open) ? undecided : untestable;
  }

  static int steps_for(const reference::CommitRange& range) {
    return static_cast<int>(std::bit_width(range.suspects().size() - 1));
  }

  /// A branch that forked before GOOD lacks GOOD's later gains, which is no slowdown of its own.
  [[nodiscard]] std::string base_of(const std::string& hash) const {
    try {
      return reference::git(project_.source_dir, {"merge-base", found_.good.hash, hash});
    } catch (const Error&) {
      return found_.good.hash;
    }
  }

  void search(reference::CommitRange& range) {
    narrow_to(found_.bad);
    const std::set<std::string> red_at_bad = wanted_;
    for (std::string hash = range.next(); !hash.empty(); hash = range.next()) {
      const Commit next = commit(hash);
      request_.on_start(next, steps_for(range) - 1);
      const Probe& step = found_.steps.emplace_back(probe(base_of(hash), next));
      request_.on_end(step);
      if (step.result == Probe::Result::good) {
        range.mark_good(hash);
      } else if (step.result == Probe::Result::bad) {
        range.mark_bad(hash);
        narrow_to(step);
      } else {
        range.pass_over(hash);
      }
    }
    for (const std::string& hash : range.suspects()) found_.suspects.push_back(commit(hash));
    for (const Figure& figure : found_.bad.figures) {
      const std::string key = figure_key(figure);
      if (red_at_bad.contains(key) && !wanted_.contains(key))
        found_.red_later.push_back(figure.name());
    }
    if (found_.found()) weigh(found_.suspects[0]);
  }

  void weigh(const Commit& first_bad) {
    const auto parent = reference::find_commit(project_.source_dir, first_bad.hash + '^');
    if (!parent) return;
    const Probe& own = found_.against_parent.emplace(probe(*parent, first_bad, /*explains=*/true));
    const auto is_part_of_more = [&](const Figure& figure) {
      const auto whole = std::ranges::find_if(found_.bad.figures, [&](const Figure& other) {
        return figure_key(other) == figure_key(figure);
      });
      const auto size_of = [](const Figure& one) {
        return std::abs(std::log1p(one.change().value_or(0)));
      };
      return figure.baseline && size_of(figure) < share_of_a_lone_step * size_of(*whole);
    };
    found_.in_several_steps =
        !own.figures.empty() && std::ranges::all_of(own.figures, is_part_of_more);
  }

  /// A figure that passed at a bad commit turned red later, if at all.
  void narrow_to(const Probe& bad) {
    const bool is_first = wanted_.empty();
    wanted_.clear();
    std::set<TestId> tests;
    for (const Figure& figure : bad.figures) {
      if (!is_red(figure) && (is_first || is_clear(figure))) continue;
      wanted_.insert(figure_key(figure));
      tests.insert(test_behind(figure));
    }
    // The whole of a benchmark covers its cases.
    std::erase_if(tests, [all = tests](const TestId& test) {
      return !test.case_name.empty() && all.contains({test.id});
    });
    tests_ = std::move(tests);
  }

  [[nodiscard]] TestId test_behind(const Figure& figure) const {
    const std::vector<IndexEntry>& index = project_.index(figure.suite);
    const std::string& id = std::ranges::find(index, figure.benchmark, &IndexEntry::name)->id;
    const std::vector<Source>& sources = project_.benchmark(id).sources;
    const auto harness = sources.size() == 1 ? measure::harness_of(sources[0]) : nullptr;
    const std::string prefix = figure.benchmark + '/';
    if (!harness || !figure.row.starts_with(prefix)) return {id};
    const std::string name = figure.row.substr(prefix.size());
    const bool is_case = harness->traits.case_is_a_row || tests_.contains({id, name});
    return {id, is_case ? name : ""};
  }

  Probe probe(const std::string& older, const Commit& newer, bool explains = false) {
    const std::string file = fmt::format("{}/{}-{}-{}.json", journal_, older, newer.hash, explains);
    if (!os::exists(file))
      os::write_file(file, results::format_results(measure(older, newer.hash, explains)));
    Results kept = results::parse_results(os::read_bytes(file), file);
    Probe result = {newer, result_of(kept.figures), std::move(kept.figures), "", kept.notes};
    if (result.result == Probe::Result::untestable) {
      result.failure =
          kept.problems.empty() ? failure_among(result.figures) : kept.problems[0].message;
    }
    return result;
  }

  Results measure(const std::string& older, const std::string& newer, bool explains) {
    Results results;
    try {
      for (const double patience : {1.0, second_patience}) {
        results = {.figures = commits_.compare(older, newer, tests_, patience, explains)};
        wanted_.empty() ? keep_compared(results) : keep_wanted(results.figures);
        if (result_of(results.figures) != Probe::Result::undecided) break;
      }
    } catch (const Error& error) {
      results = {.problems = {{"", "build", error.what()}}};
    }
    return results;
  }

  /// At first, a benchmark that can't be compared only counts if no other can.
  static void keep_compared(Results& results) {
    const auto is_compared = [](const Figure& figure) {
      return figure.passed() || (figure.value && figure.baseline && !figure.only_for_show());
    };
    if (std::ranges::none_of(results.figures, is_compared)) return;
    for (const Figure& figure : results.figures) {
      if (const auto failure = failure_of(figure))
        results.notes.push_back(figure.name() + ": " + *failure);
    }
    std::erase_if(results.figures, std::not_fn(is_compared));
  }

  void keep_wanted(std::vector<Figure>& figures) const {
    const auto is_wanted = [&](const Figure& figure) {
      return wanted_.contains(figure_key(figure));
    };
    const bool has_all = std::cmp_equal(std::ranges::count_if(figures, is_wanted), wanted_.size());
    std::erase_if(figures, [&](const Figure& figure) {
      return !is_wanted(figure) && (has_all || figure.verdict != Verdict::error);
    });
    if (!has_all && std::ranges::all_of(figures, &Figure::passed)) figures.clear();
  }

  const spec::Catalog& project_;
  const BisectRequest& request_;
  measure::Timekeeper& time_;
  CommitPair commits_;
  std::set<TestId> tests_;
  /// The keys of the figures that decide a step. Empty until BAD has been measured.
  std::set<std::string> wanted_;
  std::string journal_;
  Bisection found_;
};

}  // namespace

Bisection bisect(const spec::Catalog& project, const BisectRequest& request,
                 measure::Executor& executor) {
  const RunSettings settings = run_settings_from_environment(project.source_dir);
  spec::check_environment();
  const std::string folder = project.binary_dir + "/benchgate/bisect";
  const os::FileLock lock(folder + "/lock");
  const auto user = reference::UserBuild::up_to_date(project, false);
  return Search(user, request, settings, folder, executor).run();
}

}  // namespace benchgate::run
