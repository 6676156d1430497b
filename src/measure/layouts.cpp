#include "measure/layouts.h"

#include <algorithm>

#include "judge/loop.h"
#include "judge/pairs.h"
#include "stats/summary.h"

namespace benchgate::measure {
namespace {

/// While linking takes over a third of the time, each layout gets two more pairs for every this
/// many layouts without a verdict, up to `pairs_in_doubt`.
constexpr std::size_t layouts_of_a_clear_case = 32;
/// A layout that seems far slower than the others may only have met a stall. This many pairs tell
/// which it is.
constexpr std::size_t pairs_in_doubt = 5;

using Block = std::vector<std::vector<judge::Observation>>;

Figure* namesake_in(Reading& reading, const Figure& figure) {
  const auto found = std::ranges::find(reading, figure.name(), &Figure::name);
  return found == reading.end() ? nullptr : &*found;
}

/// The mean of rates is that of their times.
double mean_of(std::vector<double> values, const Metric& metric) {
  if (metric.better != Better::higher) return stats::mean(values);
  for (double& value : values) value = 1 / value;
  return 1 / stats::mean(values);
}

/// The figure with one pair for each layout: the mean of its pairs, or else the middle one. Absent
/// if some pair lacks a value.
std::optional<Figure> by_layout(Figure figure, Block& block, bool takes_mean) {
  figure.samples.clear();
  for (std::vector<judge::Observation>& pairs : block) {
    std::vector<double> reference;
    std::vector<double> candidate;
    for (judge::Observation& pair : pairs) {
      const Figure* const of_reference = namesake_in(*pair.reference, figure);
      const Figure* const of_candidate = namesake_in(pair.candidate, figure);
      if (!of_reference || !of_candidate || !of_reference->value || !of_candidate->value)
        return std::nullopt;
      reference.push_back(*of_reference->value);
      candidate.push_back(*of_candidate->value);
    }
    std::vector<std::pair<double, std::size_t>> ratios;
    for (std::size_t i = 0; i < candidate.size(); ++i) {
      ratios.emplace_back(candidate[i] == reference[i] ? 1 : candidate[i] / reference[i], i);
    }
    std::ranges::sort(ratios);
    const std::size_t middle = ratios[ratios.size() / 2].second;
    figure.baseline_samples.push_back(takes_mean ? mean_of(reference, figure.metric)
                                                 : reference[middle]);
    figure.samples.push_back(takes_mean ? mean_of(candidate, figure.metric) : candidate[middle]);
  }
  return figure;
}

}  // namespace

LayoutBlocks::LayoutBlocks(Layouts& layouts, long size, FigureTest judged, FigureTest takes_mean,
                           const SourcePair& sides)
    : layouts_(layouts),
      size_(static_cast<std::size_t>(size)),
      judged_(std::move(judged)),
      takes_mean_(std::move(takes_mean)),
      sides_(sides) {}

PairSampler LayoutBlocks::of(PairSampler pairs, long most) {
  PairSampler blocks = pairs;
  blocks.block_size = size_;
  blocks.time_linking = [this] { return linking_; };
  blocks.sample = [this, most, pairs = std::move(pairs), begun = false]() mutable {
    if (!std::exchange(begun, true)) pairs_so_far_.clear();
    if (std::ssize(pairs_so_far_) == most) throw judge::OutOfTrials{{Why::too_few_layouts}};
    return next_block(pairs);
  };
  return blocks;
}

BothSides<long> LayoutBlocks::layouts_at(std::size_t place) const {
  const long first = blocks_ * layouts_in_block;
  // In one and the same layout, code that moved may lose a little at most positions and win it all
  // back at one. Only layouts that are drawn apart are as likely to favour either side.
  if (size_ == 1) return {2 * first, 2 * first + layouts_in_block};
  const long layout = first + static_cast<long>(place);
  return {layout, layout};
}

judge::Observation LayoutBlocks::next_block(const PairSampler& pairs) {
  Block block(size_);
  int taken = pairs_so_far_.empty() ? 0 : pairs_so_far_.back();
  const auto fill = [&](std::size_t place, std::size_t count) {
    if (block[place].size() >= count) return;
    const Milliseconds start = sides_.executor.now();
    layouts_.select(layouts_at(place));
    const Milliseconds linked = sides_.executor.now();
    for (; block[place].size() < count; ++taken) {
      block[place].push_back(sides_.faults.retrying(pairs.sample));
    }
    linking_ += linked - start;
    running_ += sides_.executor.now() - linked;
  };
  const std::size_t extra =
      linking_ > running_ / 2 ? 2 * (pairs_so_far_.size() * size_ / layouts_of_a_clear_case) : 0;
  const std::size_t usual = std::min(1 + extra, pairs_in_doubt);
  for (std::size_t place = 0; place < block.size(); ++place) fill(place, usual);

  const judge::Observation first = block[0][0];
  judge::Observation means = {.reference = Reading(), .method = block.back().back().method};
  for (Figure figure : first.candidate) {
    if (!judged_(figure)) continue;
    const bool takes_mean = takes_mean_(figure);
    if (const auto once = by_layout(figure, block, takes_mean); once && !takes_mean) {
      const std::vector<int> stalls = judge::stalls_in(*once);
      for (std::size_t place = 0; place < block.size(); ++place) {
        if (stalls[place] != 0) fill(place, pairs_in_doubt);
      }
    }
    const auto values = by_layout(figure, block, takes_mean);
    if (!values) continue;
    means.reference->push_back(*namesake_in(*block[0][0].reference, figure));
    means.reference->back().value = mean_of(values->baseline_samples, figure.metric);
    figure.value = mean_of(values->samples, figure.metric);
    means.candidate.push_back(std::move(figure));
  }
  // A case that failed in any layout has failed.
  for (const std::vector<judge::Observation>& own : block) {
    for (const judge::Observation& pair : own) {
      std::ranges::copy_if(pair.candidate, std::back_inserter(means.candidate), &Figure::failed);
    }
  }
  ++blocks_;
  pairs_so_far_.push_back(taken);
  return means;
}

}  // namespace benchgate::measure
