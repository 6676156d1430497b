#include "run/across_layouts.h"

#include <algorithm>
#include <limits>
#include <set>
#include <utility>

#include "judge/verdict.h"
#include "model/unit.h"
#include "run/comparison.h"
#include "stats/summary.h"

namespace benchgate::run {
namespace {

using measure::candidate_side;
using measure::reference_side;

/// A case that is still open as linked after this share of MAX_TIME may lie at its limit by the
/// linker's luck, and only layouts can tell.
constexpr double share_as_linked = 1.0 / 6;
/// Layouts are kept for the program's other benchmarks, so linking has an allowance of its own.
constexpr double link_patience = 4;
constexpr Milliseconds least_link_allowance{30'000};
/// About the median distance between two layouts of a large program.
constexpr double scatter_of_layouts = 0.05;
/// A slowdown that is this much beyond its limit shows in nearly every single layout.
constexpr double margin_of_a_clear_case = 5 * scatter_of_layouts;
/// Single layouts may take this many samples more than a clear failure needs. Then blocks take
/// over.
constexpr long spare_single_layouts = 4;

bool takes_budget(const Figure& figure) {
  return !figure.baseline_samples.empty() && !figure.only_for_show() &&
         figure.metric.better != Better::exact && !figure.has(Why::follows_time);
}

/// Whether it is a rate that is worked out from one of these times.
bool follows_any(const Figure& figure, const std::set<std::string>& times) {
  return std::ranges::any_of(figure.reasons, [&](const Reason& reason) {
    return reason.why == Why::follows_time && times.contains(figure.row + '/' + reason.facts[0]);
  });
}

/// The names of the figures that layouts are to decide.
std::set<std::string> figures_for_layouts(const std::vector<Figure>& figures, LayoutUse use) {
  std::set<std::string> names;
  for (const Figure& figure : figures) {
    if (!figure.paired || !is_speed(figure.metric) || !takes_budget(figure)) continue;
    const bool passed = figure.verdict == Verdict::ok || figure.verdict == Verdict::accepted;
    if (figure.verdict == Verdict::regressed || figure.verdict == Verdict::improved ||
        figure.has(Why::out_of_time) || (passed && use == LayoutUse::always)) {
      names.insert(figure.name());
    }
  }
  for (const Figure& figure : figures) {
    if (follows_any(figure, names)) names.insert(figure.name());
  }
  return names;
}

/// Whether single runs differ by more than layouts do, as when they stall or their threads compete
/// for the cores. A block's mean would then blur its telling pairs with its stray ones.
bool has_stray_runs(const Figure& figure) {
  if (figure.has(Why::mean_decides)) return true;
  if (!figure.has(Why::several_cores)) return false;
  std::vector<double> ratios;
  for (std::size_t pair = 0; pair < figure.samples.size(); ++pair) {
    const double reference = figure.baseline_samples[pair];
    ratios.push_back(reference > 0 ? figure.samples[pair] / reference : 1);
  }
  return stats::mad(ratios) > scatter_of_layouts;
}

bool is_far_beyond_limit(const Figure& figure) {
  const Limits wide = {figure.limits.tolerance + margin_of_a_clear_case, figure.limits.min_delta};
  return figure.failed() &&
         excess(figure.metric, figure.baseline.value_or(0), figure.value.value_or(0), wide) > 0;
}

long samples_of_a_clear_failure(const judge::Terms& terms) {
  return static_cast<long>(
      judge::pairs_to_prove(judge::Position::beyond, {.false_red_rate = terms.budget.rate()}));
}

/// Whether the verdict as linked stands, for a figure that was still undecided after `layouts` when
/// linking had to stop. It doesn't after twice the layouts of a clear failure, since those would
/// have proved one. Stalls are the exception: they take longer to show.
bool stands_as_linked(const Figure& as_linked, const Figure& across, long layouts,
                      const judge::Terms& terms) {
  const judge::Boundary boundary =
      judge::boundary_of(as_linked, terms.acceptances.value_or(std::vector<judge::Acceptance>()));
  return (layouts < 2 * samples_of_a_clear_failure(terms) || as_linked.has(Why::mean_decides)) &&
         judge::bears_out(across, as_linked, boundary);
}

class LayoutComparison {
 public:
  LayoutComparison(const Source& reference, const Source& candidate,
                   const MakeSamplers& make_samplers, measure::Executor& executor,
                   const MakeLayouts& make_layouts)
      : sides_{reference, candidate, executor, faults_, &plan_},
        sampling_(candidate.sampling),
        make_samplers_(make_samplers),
        make_layouts_(make_layouts),
        start_(executor.now()),
        sources_{{{reference}, {candidate}}} {}

  std::vector<Figure> verdicts(const judge::Terms& terms) {
    const bool may_link = make_layouts_ && sampling_.layouts != LayoutUse::off;
    const LayoutUse use = terms.aims.ask_for_size() ? LayoutUse::always : sampling_.layouts;
    const Placement noting = [&](measure::Version side, const Source& source) {
      return sources_[side].emplace_back(source);
    };
    const auto hands_over = [&] {
      const bool is_late = sides_.executor.now() > start_ + share_as_linked * sampling_.max_time;
      return may_link && (is_late || use == LayoutUse::always) && !obstacle() &&
             has_time_for_blocks(terms);
    };
    std::vector<Figure> figures =
        judge_pairs(make_samplers_(sides_, noting), terms, start_, sides_, hands_over);
    if (may_link) chosen_ = figures_for_layouts(figures, use);
    if (chosen_.empty()) return figures;
    // Whole blocks take four times the runs that the pairs as linked did.
    const bool runs_are_slow =
        (sides_.executor.now() - start_) * measure::layouts_in_block > allowance();
    if (!obstacle()) {
      const bool singly = runs_are_slow || !has_time_for_blocks(terms) ||
                          std::ranges::any_of(figures, [&](const Figure& figure) {
                            return is_chosen(figure) && has_stray_runs(figure);
                          });
      judge_across_layouts(figures, terms, singly ? 1 : measure::layouts_in_block);
    }
    for (Figure& figure : figures) {
      if (obstacle_ && is_chosen(figure)) judge::go_without_layouts(figure, *obstacle_);
    }
    judge::follow_times(figures);
    return figures;
  }

 private:
  [[nodiscard]] bool is_chosen(const Figure& figure) const {
    return chosen_.contains(figure.name());
  }

  [[nodiscard]] Milliseconds allowance() const {
    // Where time is limited, the runs need some of it.
    return std::min(std::max(link_patience * sampling_.max_time, least_link_allowance),
                    sides_.executor.time.time_left() / 2);
  }

  [[nodiscard]] bool has_time_for_blocks(const judge::Terms& terms) const {
    return layouts_->has_time_for(samples_of_a_clear_failure(terms) * measure::layouts_in_block);
  }

  /// Why there are no layouts, if there are none.
  const std::optional<Reason>& obstacle() {
    if (layouts_) return obstacle_;
    layouts_ = make_layouts_();
    obstacle_ = layouts_->prepare(sources_, allowance());
    return obstacle_;
  }

  /// The pairs as linked only chose which figures to test, and the test across layouts starts
  /// afresh. So each figure can spend its share of the error budget again.
  void judge_across_layouts(std::vector<Figure>& figures, judge::Terms terms, long block_size) {
    terms.budget = terms.budget.share(
        std::ranges::count_if(
            figures,
            [&](const Figure& figure) { return takes_budget(figure) && is_chosen(figure); }),
        std::ranges::count_if(figures, takes_budget));
    const Placement place = [&](measure::Version side, const Source& source) {
      return layouts_->laid_out(side, source);
    };
    const Source reference = place(reference_side, sides_.reference);
    const Source candidate = place(candidate_side, sides_.candidate);
    const measure::SourcePair sides = {reference, candidate, sides_.executor, faults_, &plan_};
    const std::vector<Figure> as_linked = figures;
    terms.statistic = [&](const Figure& figure) {
      const auto first = std::ranges::find(as_linked, figure.name(), &Figure::name);
      const bool stalls = first != as_linked.end() && first->has(Why::mean_decides);
      return stalls ? Statistic::mean : candidate.column_of(figure).statistic;
    };
    std::optional<measure::LayoutBlocks> blocks;
    const auto judge_blocks = [&](long size, long most) {
      blocks.emplace(
          *layouts_, size, [&](const Figure& figure) { return is_chosen(figure); },
          [&](const Figure& figure) { return terms.statistic(figure) == Statistic::mean; }, sides);
      std::vector<measure::PairSampler> methods = make_samplers_(sides, place);
      for (measure::PairSampler& method : methods) method = blocks->of(std::move(method), most);
      return judge_pairs(methods, terms, start_, sides);
    };
    std::vector<Figure> across;
    try {
      // A clear case tries single layouts first, with two thirds of the risk.
      if (block_size > 1 && !terms.aims.precision &&
          std::ranges::all_of(figures, [&](const Figure& figure) {
            return !is_chosen(figure) || is_far_beyond_limit(figure);
          })) {
        const judge::ErrorBudget whole = std::exchange(terms.budget, terms.budget.share(2, 3));
        across = judge_blocks(1, samples_of_a_clear_failure(terms) + spare_single_layouts);
        terms.budget = whole.share(1, 3);
      }
      const auto is_proved_red = [](const Figure& figure) {
        return figure.failed() && !figure.has(Why::over_half_the_limit);
      };
      if (across.empty() || !std::ranges::all_of(across, is_proved_red))
        across = judge_blocks(block_size, std::numeric_limits<long>::max());
    } catch (const judge::OutOfTrials& end) {
      obstacle_ = end.why;
      return;
    }
    std::set<std::string> standing;
    for (Figure& figure : figures) {
      const auto decided = std::ranges::find(across, figure.name(), &Figure::name);
      if (decided == across.end() && is_chosen(figure)) {
        figure.set_error("it has no value once its program is linked again; set LAYOUTS off");
      }
      if (decided == across.end()) continue;
      const auto too_few = std::ranges::find_if(decided->reasons, [](const Reason& reason) {
        return reason.why == Why::too_few_layouts || reason.is_time_limit();
      });
      if (too_few != decided->reasons.end()) {
        if (decided->verdict != Verdict::unjudged) {
          decided->reasons.erase(too_few);
        } else if (stands_as_linked(figure, *decided, blocks->layouts_in(decided->samples.size()),
                                    terms)) {
          judge::go_without_layouts(figure, *too_few);
          standing.insert(figure.name());
          continue;
        }
      }
      if (decided->paired && figure.paired) describe_layouts(*decided, figure, *blocks);
      figure = std::move(*decided);
    }
    for (std::size_t at = 0; at < figures.size(); ++at) {
      if (follows_any(as_linked[at], standing)) figures[at] = as_linked[at];
    }
  }

  static void describe_layouts(Figure& figure, const Figure& as_linked,
                               const measure::LayoutBlocks& blocks) {
    PairedChange& change = *figure.paired;
    change.layouts = blocks.layouts_in(figure.samples.size());
    change.pairs = blocks.pairs_in(figure.samples.size());
    change.as_linked = as_linked.paired->estimate;
    std::vector<Reason> first = {{Why::across_layouts,
                                  {format_change(change.as_linked), format_change(change.estimate),
                                   std::to_string(change.layouts)}}};
    for (const Why why : {Why::more_slow_runs, Why::fewer_slow_runs, Why::mean_decides}) {
      const auto stalls = std::ranges::find(as_linked.reasons, why, &Reason::why);
      if (stalls != as_linked.reasons.end() && !figure.has(why)) first.push_back(*stalls);
    }
    figure.reasons.insert(figure.reasons.begin(), first.begin(), first.end());
  }

  measure::ReferenceFaults faults_;
  std::optional<measure::PairingPlan> plan_;
  measure::SourcePair sides_;
  const Sampling& sampling_;
  const MakeSamplers& make_samplers_;
  const MakeLayouts& make_layouts_;
  Milliseconds start_;
  /// All that each side runs.
  measure::BothSides<std::vector<Source>> sources_;
  std::set<std::string> chosen_;
  std::unique_ptr<measure::Layouts> layouts_;
  std::optional<Reason> obstacle_;
};

}  // namespace

std::vector<Figure> judge_versions(const Source& reference, const Source& candidate,
                                   const MakeSamplers& make_samplers, const judge::Terms& terms,
                                   measure::Executor& executor, const MakeLayouts& make_layouts) {
  return LayoutComparison(reference, candidate, make_samplers, executor, make_layouts)
      .verdicts(terms);
}

}  // namespace benchgate::run
