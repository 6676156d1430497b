#include "explain/difference.h"

#include <algorithm>
#include <cmath>

#include "model/text.h"
#include "model/unit.h"
#include "os/file.h"

namespace benchgate::explain {
namespace {

constexpr std::size_t most_causes = 5;
constexpr std::size_t most_stacks = 300;
/// Hundreds of functions are tried at once, so each must stand well clear of its own noise.
constexpr double standard_errors = 3.5;
/// Cancelling work that moved blames no function, so it needs less proof.
constexpr double standard_errors_of_a_move = 2;
/// The most that a host's speed is taken to differ between the profiles of the two sides.
constexpr double drift_of_a_host = 1.25;
/// The share of the measured change that profiles must show, on a scale of logarithms.
constexpr double least_share_reproduced = 0.25;
/// Shares of the whole change.
constexpr double least_share_of_a_cause = 0.05;
constexpr double least_share_of_a_sink = 0.3;

template <typename Map>
typename Map::mapped_type entry_or_empty(const Map& map, const typename Map::key_type& key) {
  const auto found = map.find(key);
  return found == map.end() ? typename Map::mapped_type() : found->second;
}

/// Line numbers shift between versions, so lines are matched by their text.
Location line_that_grew(const Profile::Function& better, const Profile::Function& worse) {
  std::map<std::string, std::vector<std::string>> files;
  const auto text_at = [&](const std::pair<std::string, int>& place) {
    const auto [file, is_new] = files.try_emplace(place.first);
    if (is_new && os::is_regular_file(place.first)) file->second = os::try_read_lines(place.first);
    const auto line = static_cast<std::size_t>(place.second);
    return line >= 1 && line <= file->second.size() ? std::string(trim(file->second[line - 1]))
                                                    : "";
  };
  std::map<std::string, double> better_by_text;
  for (const auto& [place, amount] : better.by_line) better_by_text[text_at(place)] += amount;
  Location best;
  double most = -HUGE_VAL;
  for (const auto& [place, amount] : worse.by_line) {
    const double growth = amount - better_by_text[text_at(place)];
    if (place.first.empty() || growth <= most) continue;
    most = growth;
    best = {place.first, place.second};
  }
  return best;
}

double change_of(const Figure& figure) {
  const double base = figure.baseline.value_or(0);
  return figure.change() ? *figure.change() * base : figure.value.value_or(0) - base;
}

/// How many times as much the same work costs on the worse side.
double cost_ratio_of(const Figure& figure) {
  const double base = figure.baseline.value_or(0);
  const double ratio = (base + change_of(figure)) / base;
  return (figure.metric.better == Better::higher) != figure.passed() ? 1 / ratio : ratio;
}

/// The better side's profile, then the worse side's. This lets a gain be explained like a slowdown.
std::pair<const Profile&, const Profile&> better_and_worse(const Figure& figure,
                                                           const Profiles& profiles) {
  const auto better = figure.passed() ? measure::candidate_side : measure::reference_side;
  return {profiles[better], profiles[measure::other(better)]};
}

bool exceeds_noise(const Cost& growth, double errors) {
  return std::abs(growth.amount) > errors * std::sqrt(growth.variance);
}

/// Work that only moved, by a new name or by inlining, is one function's loss and another's gain.
/// So each loss is taken off the gains that are nearest to it in size.
void cancel_moves(const std::vector<Cost*>& growths) {
  std::multimap<double, Cost*> gains;
  std::multimap<double, Cost*> losses;
  for (Cost* const growth : growths) {
    if (!exceeds_noise(*growth, standard_errors_of_a_move)) continue;
    (growth->amount > 0 ? gains : losses).emplace(growth->amount, growth);
  }
  for (const auto& [amount, loss] : losses) {
    while (!gains.empty() && exceeds_noise(*loss, standard_errors_of_a_move)) {
      const double size = -loss->amount;
      auto nearest = gains.lower_bound(size);
      if (nearest == gains.end() ||
          (nearest != gains.begin() && size - std::prev(nearest)->first < nearest->first - size)) {
        --nearest;
      }
      Cost* const gain = gains.extract(nearest).mapped();
      const Cost net = {gain->amount - size, gain->variance + loss->variance};
      *gain = net.amount > 0 ? net : Cost();
      *loss = net.amount > 0 ? Cost() : net;
      if (exceeds_noise(*gain, standard_errors_of_a_move)) gains.emplace(gain->amount, gain);
    }
  }
}

class Difference {
 public:
  Difference(const Figure& figure, const Profiles& profiles, Scaling scale)
      : is_gain_(figure.passed()) {
    const double change = change_of(figure);
    const auto [better, worse] = better_and_worse(figure, profiles);
    if (scale != Scaling::by_shares) {
      better_ = better;
      worse_ = worse;
      whole_ = is_gain_ ? -change : change;
    } else {
      const double ratio = cost_ratio_of(figure);
      if (better.total > 0) better_.add(better, 1 / better.total);
      if (worse.total > 0) worse_.add(worse, ratio / worse.total);
      whole_ = ratio - 1;
      if (figure.paired && figure.paired->low && figure.paired->high) {
        // The interval spans about five standard errors.
        error_of_totals_ =
            (*figure.paired->high - *figure.paired->low) / 5 / (1 + figure.paired->estimate);
      }
    }
    find_growths();
    if (scale == Scaling::by_growth) {
      whole_ = 0;
      for (const auto& [name, growth] : growths_) whole_ += sure(growth);
    }
    to_unit_ = whole_ > 0 ? change / whole_ : 0;
  }

  [[nodiscard]] std::vector<Cause> causes() const {
    std::vector<Cause> causes;
    for (const auto& [name, function] : worse_.functions) {
      const Profile::Function in_better = entry_or_empty(better_.functions, name);
      const double growth = sure(growths_.at(name));
      if (growth <= least_share_of_a_cause * whole_ || to_unit_ == 0) continue;
      // Only the candidate's lines are those that the user's editor shows.
      const Location line =
          is_gain_ ? line_that_grew({}, in_better) : line_that_grew(in_better, function);
      causes.push_back({name, line, growth * to_unit_});
    }
    std::ranges::sort(causes, std::greater(),
                      [](const Cause& cause) { return std::abs(cause.change); });
    causes.resize(std::min(causes.size(), most_causes));
    return causes;
  }

  /// Whether the function that grew most would be a cause, were it not for the noise.
  [[nodiscard]] bool has_unsure_leader() const {
    const auto leader = std::ranges::max_element(
        growths_, {}, [](const auto& growth) { return growth.second.amount; });
    return leader != growths_.end() && sure(leader->second) == 0 &&
           leader->second.amount > least_share_of_a_cause * whole_;
  }

  [[nodiscard]] std::vector<Reason> sinks() const {
    if (is_gain_) return {};
    constexpr Why reasons[] = {Why::went_to_waiting, Why::went_to_page_faults, Why::went_to_kernel};
    std::vector<Reason> found;
    for (const auto& [sink, cost] : worse_.sinks) {
      const double share = sure(growth_between(entry_or_empty(better_.sinks, sink), cost)) / whole_;
      if (whole_ <= 0 || share < least_share_of_a_sink) continue;
      found.push_back({reasons[static_cast<int>(sink)],
                       {format_percent(std::min(std::round(share * 10) / 10, 1.0))}});
    }
    return found;
  }

  /// The stacks that cost or changed most.
  [[nodiscard]] std::vector<StackCost> stacks() const {
    std::map<std::vector<std::string>, StackCost> by_frames;
    const auto in_unit = [&](double amount) { return std::max(amount, 0.0) * std::abs(to_unit_); };
    for (const auto& [frames, amount] : better_.stacks)
      by_frames[frames].baseline = in_unit(amount);
    for (const auto& [frames, amount] : worse_.stacks) by_frames[frames].value = in_unit(amount);
    std::vector<StackCost> stacks;
    for (const auto& [frames, cost] : by_frames) {
      if (cost.baseline + cost.value > 0) stacks.push_back({frames, cost.baseline, cost.value});
    }
    for (StackCost& stack : stacks) {
      if (is_gain_) std::swap(stack.baseline, stack.value);
    }
    std::ranges::sort(stacks, std::greater(), [](const StackCost& stack) {
      return stack.value + 4 * std::abs(stack.value - stack.baseline);
    });
    stacks.resize(std::min(stacks.size(), most_stacks));
    return stacks;
  }

 private:
  /// The growth, or 0 if it is negative or within the noise.
  static double sure(const Cost& growth) {
    return exceeds_noise(growth, standard_errors) ? std::max(growth.amount, 0.0) : 0;
  }

  [[nodiscard]] Cost growth_between(const Cost& better, const Cost& worse) const {
    return {worse.amount - better.amount,
            better.variance + worse.variance + std::pow(error_of_totals_ * better.amount, 2)};
  }

  void find_growths() {
    for (const auto& [name, function] : better_.functions) growths_[name];
    for (const auto& [name, function] : worse_.functions) growths_[name];
    std::vector<Cost*> all;
    std::vector<Cost*> of_one_side;
    for (auto& [name, growth] : growths_) {
      const Cost better = entry_or_empty(better_.functions, name).cost;
      const Cost worse = entry_or_empty(worse_.functions, name).cost;
      growth = growth_between(better, worse);
      all.push_back(&growth);
      if (better.amount == 0 || worse.amount == 0) of_one_side.push_back(&growth);
    }
    // A function that is gone has most likely become one that is new.
    cancel_moves(of_one_side);
    cancel_moves(all);
  }

  bool is_gain_;
  Profile better_;
  Profile worse_;
  /// By function, without the work that only moved.
  std::map<std::string, Cost> growths_;
  /// The figure's change, as the profiles count.
  double whole_ = 0;
  double to_unit_ = 0;
  /// The standard error of the measured change, as a share.
  double error_of_totals_ = 0;
};

}  // namespace

bool shows_change(const Profiles& profiles, const Figure& figure) {
  const auto [better, worse] = better_and_worse(figure, profiles);
  if (better.total <= 0) return true;
  const double seen = worse.total / better.total;
  const double measured = cost_ratio_of(figure);
  return seen >= std::min(measured / drift_of_a_host, std::pow(measured, least_share_reproduced));
}

bool is_forming(const Figure& figure, Scaling scale, const Profiles& profiles) {
  return Difference(figure, profiles, scale).has_unsure_leader();
}

void attribute(Figure& figure, const Profiles& profiles, Scaling scale) {
  const Difference difference(figure, profiles, scale);
  Attribution attribution = {difference.causes(), difference.stacks()};
  figure.reasons.push_back({attribution.causes.empty() ? Why::no_clear_cause : Why::has_causes});
  if (std::ranges::any_of(attribution.causes, is_stripped_name, &Cause::function)) {
    figure.reasons.push_back({Why::stripped});
  }
  std::ranges::move(difference.sinks(), std::back_inserter(figure.reasons));
  figure.attribution = std::make_shared<Attribution>(std::move(attribution));
}

}  // namespace benchgate::explain
