// Pairs of two programs that are linked again and again, so that the linker's luck averages out.
#pragma once

#include <functional>
#include <optional>
#include <vector>

#include "measure/sampler.h"

namespace benchgate::measure {

/// Layouts come in blocks of this many, from 0 on. A block puts the code at each 16-byte position
/// of a 64-byte cache line.
inline constexpr long layouts_in_block = 4;

/// Both sides, in one layout at a time.
class Layouts {
 public:
  virtual ~Layouts() = default;

  /// Finds what these sources run, and links it in layout 0. Linking may take `allowance` in all.
  /// Gives the reason if there are to be no layouts.
  virtual std::optional<Reason> prepare(const BothSides<std::vector<Source>>& sources,
                                        Milliseconds allowance) = 0;
  /// Whether the first so many layouts of both sides are kept, or can be linked in that time.
  [[nodiscard]] virtual bool has_time_for(long layouts) const = 0;
  /// One of those sources, changed to run whichever layout is selected.
  [[nodiscard]] virtual Source laid_out(Version side, const Source& source) const = 0;
  /// Puts a layout of each side in place, or throws OutOfTrials.
  virtual void select(const BothSides<long>& layouts) = 0;
};

/// Takes pairs in layout after layout. A block of one is as valid a sample as a whole one, for a
/// quarter of the links, but single layouts differ by far more than whole blocks' means do.
class LayoutBlocks {
 public:
  /// `size` is 1 or `layouts_in_block`. `judged` picks the figures to give, and `takes_mean` those
  /// in which a stall must count.
  using FigureTest = std::function<bool(const Figure&)>;
  LayoutBlocks(Layouts& layouts, long size, FigureTest judged, FigureTest takes_mean,
               const SourcePair& sides);

  /// Gives the means of one block each time, up to `most`. This object must outlive it.
  PairSampler of(PairSampler pairs, long most);
  /// How many pairs the latest sampler took for its first so many blocks.
  [[nodiscard]] int pairs_in(std::size_t blocks) const { return pairs_so_far_.at(blocks - 1); }
  [[nodiscard]] int layouts_in(std::size_t blocks) const {
    return static_cast<int>(blocks * size_);
  }

 private:
  [[nodiscard]] BothSides<long> layouts_at(std::size_t place) const;
  judge::Observation next_block(const PairSampler& pairs);

  Layouts& layouts_;
  std::size_t size_;
  FigureTest judged_;
  FigureTest takes_mean_;
  SourcePair sides_;
  std::vector<int> pairs_so_far_;
  long blocks_ = 0;
  Milliseconds linking_{0};
  Milliseconds running_{0};
};

}  // namespace benchgate::measure
