#include "run/side_by_side.h"

#include <algorithm>

#include "explain/explain.h"
#include "judge/acceptance.h"
#include "judge/verdict.h"
#include "measure/invocation.h"
#include "measure/measures.h"
#include "measure/outputs.h"
#include "measure/plan.h"
#include "measure/sources.h"
#include "model/text.h"
#include "model/unit.h"
#include "os/file.h"
#include "reference/fingerprint.h"
#include "reference/layouts/relinked.h"
#include "reference/mixing.h"
#include "reference/other_work.h"
#include "run/benchmark_figures.h"
#include "run/comparison.h"
#include "run/context.h"
#include "run/figure_search.h"
#include "run/sums.h"

namespace benchgate::run {
namespace {

constexpr double runs_of_a_clear_pass = 16;
constexpr Milliseconds longest_unannounced{5000};

/// Looks for the causes of the figures that moved, within the time that all tests of the run share.
void find_causes(const Context& context, const reference::Side& of_reference,
                 const Source& reference, const Source& candidate, Milliseconds time_judging,
                 std::vector<Figure>& figures) {
  const explain::Effort& effort = context.settings.effort_for_causes;
  const auto wanted =
      std::ranges::count_if(figures, [&](const Figure& figure) { return effort.is_for(figure); });
  if (context.settings.mode != Mode::check || wanted == 0) return;
  const std::string account = context.folder.file("time-for-causes");
  const Milliseconds spent(parse_number(os::try_read(account).value_or("")).value_or(0));
  explain::Inquiry inquiry = {{reference, candidate}, {}, effort, time_judging, spent};
  const reference::Side& of_candidate = context.sides().candidate;
  for (const reference::Side* side : {&of_reference, &of_candidate}) {
    inquiry.own_folders.insert(inquiry.own_folders.end(),
                               {side->slot_folder, side->source, side->build});
  }
  inquiry.shown_path = [&](const std::string& file) {
    return (reference::lies_in(file, of_reference.slot_folder) ? of_reference : of_candidate)
        .as_users(file);
  };
  const Milliseconds start = context.executor.now();
  context.executor.time.remind("looking for the cause");
  explain::add_causes(figures, inquiry, context.executor);
  const Milliseconds taken = context.executor.now() - start;
  context.executor.time.spent[explaining] += taken;
  // One figure's overtime must not leave the others without their causes.
  const Milliseconds charged = std::min(taken, effort.time * static_cast<double>(wanted));
  os::write_file(account, fmt::format("{}", (spent + charged).count()));
}

/// The reference's source for the same figures: the one declared alike, else one that names them.
std::optional<Source> counterpart_of(const Source& source, const BenchmarkSpec& namesake) {
  const SelfReported* const report = source.as<SelfReported>();
  const bool any_metric = report != nullptr && source.metric.empty();
  const std::string figures =
      "*/" + (any_metric ? "*" : literal_glob(measure::blank_figures(source)[0].metric.name));
  const auto is_same_kind = [&](const Source& other) {
    if (other.kind.index() != source.kind.index() || other.rows != source.rows) return false;
    if (report != nullptr)
      return other.as<SelfReported>()->reader.index() == report->reader.index();
    return !source.as<Measured>() || measure::measures_of(other)[0]->instrument ==
                                         measure::measures_of(source)[0]->instrument;
  };
  std::optional<Source> found;
  for (const Source& other : measure::by_instrument(namesake.sources)) {
    if (is_same_kind(other) &&
        (other.metric == source.metric || (!found && gives(other, figures) != Likelihood::no)))
      found = other;
  }
  if (!found) return std::nullopt;
  // What is measured, and how often, is the candidate's choice for both.
  if (source.as<Measured>()) {
    std::get<Measured>(found->kind).measures = source.as<Measured>()->measures;
    found->columns = source.columns;
  }
  if (report == nullptr) found->metric = source.metric;
  found->sampling = source.sampling;
  found->matched_rows = source.matched_rows;
  return source.only_case().empty() ? found : found->for_case(source.only_case());
}

/// The suite's budget goes to its benchmarks by the figures that they declare, whatever `ctest -R`
/// selects, then to each one's sources, and then to the discovered cases that run a source.
judge::ErrorBudget budget_for(const spec::Catalog& project, const BenchmarkSpec& benchmark,
                              const Source& source) {
  const bool runs_in_each_case = !source.only_case().empty() || !source.rows.empty();
  return judge::ErrorBudget()
      .share(benchmark.weight, project.suite(benchmark.suite)->weight)
      .split(measure::plan_of(project, benchmark.id).sources.size())
      .split(runs_in_each_case ? project.cases(benchmark.id).size() : 1);
}

/// The first of a run's discovered cases lists the reference's for them all.
void recall_cases(const Context& context, const BenchmarkSpec& benchmark, const Source& reference) {
  const std::string file = context.folder.file(benchmark.id + ".reference-cases");
  if (os::exists(file)) {
    reference.as<ToolFormat>()->listing->cases = spec::read_names(file);
  } else if (measure::has_cases(reference, context.executor)) {
    spec::write_names(file, measure::cases_of(reference, context.executor));
  }
}

MakeSamplers sum_samplers(const Context& context, const spec::Catalog& reference,
                          const std::string& suite, Stage& stage) {
  return [&](const measure::SourcePair& sides, const Placement& place) {
    const auto sampler = [&](measure::Version side, const spec::Catalog& project,
                             const Source& sum) {
      return sum_sampler(project, suite, sum, stage, context.executor,
                         [&](const Source& part) { return place(side, part); });
    };
    const auto of_candidate =
        sampler(measure::candidate_side, context.candidate(), sides.candidate);
    const auto of_reference = sides.on_reference(
        [&] { return sampler(measure::reference_side, reference, sides.reference); });
    return std::vector{measure::with_matched_draws(
        measure::alternating(of_reference, of_candidate, context.executor), sides)};
  };
}

class Comparer {
 public:
  Comparer(const Context& context, const BenchmarkSpec& benchmark,
           const reference::Counterpart& counterpart, Stage& stage)
      : context_(context),
        sides_(context.sides()),
        benchmark_(benchmark),
        counterpart_(counterpart),
        stage_(stage) {}

  Figures figures_of(const Source& source, const Figures& earlier) {
    const Milliseconds start = context_.executor.now();
    const reference::Footprint footprint = footprint_of(sides_.candidate, &source);
    try {
      return compare(source, footprint, start, earlier);
    } catch (const judge::OutOfTrials&) {
      // Tracing may be what failed, but with no time for a plain run, the failure stands.
      if (!footprint.failure.empty()) throw Error(footprint.failure);
      throw;
    }
  }

 private:
  /// The candidate's traced run began at `start`, and has just ended.
  Figures compare(const Source& source, const reference::Footprint& footprint, Milliseconds start,
                  const Figures& earlier) {
    const Milliseconds one_run = context_.executor.now() - start;
    reference::require_own_files(footprint, counterpart_.side, sides_.users, counterpart_.programs,
                                 context_.executor);
    const auto alone = [&](const Reason& why) {
      // The reference may have failed only because the candidate's server has its port.
      reference::require_nothing_shared(footprint_of(counterpart_.side, nullptr), footprint);
      return measure_source(context_, benchmark_, source, earlier, without_baseline(why));
    };
    if (counterpart_.absence) return alone(*counterpart_.absence);
    const auto other = counterpart_of(source, reference_project().benchmark(benchmark_.id));
    if (!other) return alone({Why::not_in_reference});
    // The figure of one repetition says nothing about that of a whole run.
    if (source.as<Measured>() && other->has_reps() != source.has_reps()) {
      const auto method = [](const Source& side) { return side.has_reps() ? "slope" : "whole"; };
      return alone({Why::other_method, {method(*other), method(source)}});
    }
    try {
      const reference::Footprint of_reference = prepare_reference(*other, footprint);
      const auto reference_print = fingerprint(of_reference);
      const auto candidate_print = fingerprint(footprint);
      if (source.as<Summed>() ? are_parts_unchanged(*other, source, earlier)
                              : reference_print && reference_print == candidate_print) {
        Figures figures = unchanged_figures(source, context_.executor);
        for (Figure& figure : figures)
          std::ranges::copy(counterpart_.remarks, std::back_inserter(figure.reasons));
        return figures;
      }
      Figures* const known =
          reference_print && candidate_print && context_.known_verdicts != nullptr
              ? &(*context_.known_verdicts)[key_of(source) + *reference_print + *candidate_print]
              : nullptr;
      if (known != nullptr && !known->empty()) return *known;
      if (source.same_output && source.prints_an_answer())
        measure::require_same_output(*other, source, context_.executor);
      foretell(source, one_run);
      Figures figures = side_by_side(of_reference, footprint, *other, source);
      const std::vector<Reason> remarks = remarks_on(source);
      for (Figure& figure : figures) {
        const auto failed = std::ranges::find(figure.reasons, Why::reference_failed, &Reason::why);
        if (failed != figure.reasons.end() && !figure.baseline) {
          judge::excuse_reference(figure, counterpart_.failure(failed->facts[0]));
        }
        judge::qualify(figure, remarks);
      }
      remark_on_output(*other, source, figures);
      find_causes(context_, counterpart_.side, *other, source, context_.executor.now() - start,
                  figures);
      if (known != nullptr) *known = figures;
      return figures;
    } catch (const ReferenceFailed& failure) {
      return alone(counterpart_.failure(failure.what()));
    }
  }

  [[nodiscard]] const spec::Catalog& reference_project() const {
    return counterpart_.side.project.value();
  }

  /// One build can't mix with itself, and so is not traced.
  [[nodiscard]] reference::Footprint footprint_of(const reference::Side& side,
                                                  const Source* source) const {
    if (sides_.are_one_build()) return {side};
    auto footprint = reference::Footprint::of(
        side, source, {benchmark_.suite + ".suite", benchmark_.id}, context_.executor);
    for (const os::UsedFiles* used : {&footprint.of_run, &footprint.of_set_ups})
      stage_.note_writes(benchmark_.id, used->written);
    return footprint;
  }

  /// Absent where the source is to be measured whatever its footprint.
  [[nodiscard]] std::optional<std::string> fingerprint(
      const reference::Footprint& footprint) const {
    // A fingerprint doesn't cover code outside the repository, which may have changed.
    if (!context_.settings.skips_unchanged() ||
        std::ranges::count(counterpart_.remarks, Why::only_shared_code, &Reason::why) > 0) {
      return std::nullopt;
    }
    return reference::fingerprint_of(footprint, benchmark_.id, counterpart_.programs);
  }

  [[nodiscard]] bool are_parts_unchanged(const Source& other, const Source& sum,
                                         const Figures& earlier) const {
    const std::vector<BenchmarkSpec> parts = parts_of(context_.candidate(), benchmark_.suite, sum);
    const auto is_unchanged = [&](const BenchmarkSpec& part) {
      const Figures figures = known_figures(context_, benchmark_, part, earlier);
      return !figures.empty() && std::ranges::all_of(figures, [](const Figure& figure) {
        return figure.has(Why::unchanged);
      });
    };
    return !parts.empty() && other.as<Summed>()->glob == sum.as<Summed>()->glob &&
           std::ranges::equal(parts, parts_of(reference_project(), benchmark_.suite, other), {},
                              &BenchmarkSpec::id, &BenchmarkSpec::id) &&
           std::ranges::all_of(parts, is_unchanged);
  }

  static std::string key_of(const Source& source) {
    return fmt::format("{} {} {} ", measure::blank_figures(source)[0].name(), source.rows,
                       source.sampling.max_time.count());
  }

  void foretell(const Source& source, Milliseconds one_run) const {
    const bool is_timed =
        std::ranges::any_of(measure::blank_figures(source), is_speed, &Figure::metric);
    const Milliseconds of_a_pass = runs_of_a_clear_pass * one_run;
    if (!is_timed || of_a_pass < longest_unannounced || source.sampling.max_time_is_set) return;
    context_.executor.time.tell(
        fmt::format("a run takes {:.1f} s, so a clear pass will take about {:.0f} s, and a clear "
                    "failure twice that",
                    one_run.count() / 1000, of_a_pass.count() / 1000));
  }

  /// A gain may come from a wrong answer, so it gets a remark if the output changed.
  void remark_on_output(const Source& other, const Source& source, Figures& figures) const {
    const auto gain = std::ranges::find(figures, Verdict::improved, &Figure::verdict);
    if (gain == figures.end() || source.same_output || !source.prints_an_answer()) return;
    if (auto change = measure::change_of_output(other, source, context_.executor))
      gain->reasons.push_back(std::move(*change));
  }

  reference::Footprint prepare_reference(const Source& other,
                                         const reference::Footprint& of_candidate) {
    measure::on_reference([&] {
      stage_.enter(reference_project(), reference_project().benchmark(benchmark_.id),
                   counterpart_.side.set_up_trace(benchmark_.id));
      // The harness is asked here, so that a failure to answer counts as the reference's.
      measure::has_cases(other, context_.executor);
      if (!other.only_case().empty()) recall_cases(context_, benchmark_, other);
    });
    reference::Footprint footprint = footprint_of(counterpart_.side, &other);
    reference::require_nothing_shared(footprint, of_candidate, stage_.written_by_steps(benchmark_));
    counterpart_.require_own_code(footprint, sides_.candidate, context_.executor);
    return footprint;
  }

  Figures side_by_side(const reference::Footprint& of_reference,
                       const reference::Footprint& of_candidate, const Source& other,
                       const Source& source) {
    measure::Executor& executor = context_.executor;
    const judge::Terms terms = {
        .budget = budget_for(context_.candidate(), benchmark_, source),
        .acceptances = judge::as_read_in(benchmark_.suite, sides_.acceptances),
        .aims = context_.settings.aims};
    const MakeLayouts make_layouts = [&] {
      const auto build_of = [](const reference::Footprint& footprint) {
        const reference::Side& side = footprint.side;
        return reference::LinkedBuild{&side.project.value(), side.grafted_programs,
                                      side.slot_folder, footprint.of_run};
      };
      return reference::relinked({build_of(of_reference), build_of(of_candidate)},
                                 context_.project.binary_dir + "/benchgate/layouts", executor);
    };
    if (!source.as<Summed>()) return compare_sources(other, source, terms, executor, make_layouts);
    return judge_versions(other, source,
                          sum_samplers(context_, reference_project(), benchmark_.suite, stage_),
                          terms, executor, make_layouts);
  }

  std::vector<Reason> remarks_on(const Source& source) {
    std::vector<Reason> remarks = counterpart_.remarks;
    if (counterpart_.uses_candidates_declaration || sides_.are_one_build()) return remarks;
    if (!work_) work_.emplace(counterpart_.side, sides_.candidate, benchmark_.id);
    const auto of_reference = counterpart_of(source, work_->references());
    const auto of_candidate = counterpart_of(source, work_->candidates());
    if (of_reference && of_candidate)
      std::ranges::move(work_->differences(*of_reference, *of_candidate),
                        std::back_inserter(remarks));
    return remarks;
  }

  const Context& context_;
  const reference::Sides& sides_;
  const BenchmarkSpec& benchmark_;
  const reference::Counterpart& counterpart_;
  Stage& stage_;
  std::optional<reference::WorkComparison> work_;
};

}  // namespace

Figures compare_benchmark(const Context& context, const BenchmarkSpec& benchmark,
                          const reference::Counterpart& counterpart, Stage& stage) {
  Comparer comparer(context, benchmark, counterpart, stage);
  return from_each_source(benchmark, [&](const Source& source, const Figures& earlier) {
    // A harness's MAX_TIME is for each of its cases, and one traced run covers them all.
    const bool has_many = measure::harness_of(source) && source.only_case().empty();
    const measure::Timekeeper::Limit limit(context.executor.time,
                                           has_many ? std::nullopt : source.sampling.time_limit());
    return comparer.figures_of(source, earlier);
  });
}

}  // namespace benchgate::run
