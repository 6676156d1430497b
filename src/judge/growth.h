// Whether costs at several sizes grow faster than they may.
#pragma once

#include <functional>
#include <vector>

#include "model/source.h"

namespace benchgate::judge {

struct CostAtSize {
  double size = 0;
  double cost = 0;
  /// A difference that is smaller than this means nothing. It is above 0.
  double noise = 0;
};

struct GrowthFinding {
  enum class Result { holds, fails, too_small_to_tell };

  Result result = Result::holds;
  /// The costs that decided.
  CostAtSize first, middle, last;
  /// The rise in cost from `middle` to `last`, as a multiple of what the allowed growth predicts
  /// from the rise up to `middle`. Constant growth predicts no rise, so it sets neither this nor
  /// `limit`.
  double excess = 0;
  double limit = 0;
};

/// The costs at these sizes, or none if the program can't run at them.
using CostsAt = std::function<std::vector<CostAtSize>(const std::vector<double>& sizes)>;

/// Takes at least two costs, by ascending size. One step in a cost, as when a hash table doubles,
/// looks like growth between close sizes. So where these leave a doubt, it asks `costs_at` for
/// smaller sizes.
GrowthFinding judge_growth(const std::vector<CostAtSize>& costs, Growth allowed, bool is_time,
                           const CostsAt& costs_at);

}  // namespace benchgate::judge
