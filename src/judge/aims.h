// What a user asks of a comparison beyond its verdicts, when the change is meant to be a gain.
#pragma once

#include <optional>

#include "model/figure.h"

namespace benchgate::judge {

struct Aims {
  /// Both ends of each interval are to lie this close to its estimate.
  std::optional<double> precision;
  /// Each time must be proved to have fallen by this share.
  std::optional<double> faster_by;
  /// A gain gets both ends of its interval, and its causes.
  bool of_gains = false;

  /// Whether the size of a change is asked for, which one layout can't tell.
  [[nodiscard]] bool ask_for_size() const { return precision || faster_by; }
  /// Whether more pairs could give what the figure's interval still lacks.
  [[nodiscard]] bool need_more_of(const Figure& figure) const;
  /// How the interval stands to the precision, if one is asked for.
  [[nodiscard]] std::optional<Reason> remark_on(const Figure& figure) const;
  /// Whether `faster_by` applies to this figure.
  [[nodiscard]] bool must_be_faster(const Figure& figure) const;
  /// Whether the figure's interval proves the gain that `faster_by` asks for.
  [[nodiscard]] bool is_fast_enough(const Figure& figure) const;
};

}  // namespace benchgate::judge
