// The one judge. Whatever a figure was compared with, its verdict is made here.
#pragma once

#include <optional>
#include <vector>

#include "judge/pairs.h"
#include "model/figure.h"
#include "model/source.h"

namespace benchgate::judge {

/// What a stored figure, or a reference's, offers for a comparison.
struct Comparand {
  /// In the unit of the figure that it is for.
  std::optional<double> value;
  /// Why the two don't compare.
  std::optional<Reason> obstacle;
};

Comparand counterpart_in(const Figure& other, const Metric& metric);

/// Sets the verdict and its reasons, from the figure's `value`, `baseline` and `limits`. An `error`
/// is left alone, and an `obstacle` leaves the figure unjudged, new or gone. With a `tested`
/// boundary, the figure's pairs decide whether it is within its limit.
void judge(Figure& figure, const std::optional<Reason>& obstacle = {},
           const std::optional<Boundary>& tested = {});

/// Passes a figure without a comparison, because the candidate and the reference are the same.
void pass_as_unchanged(Figure& figure);

/// Takes back a red that the comparison can't support, with the advice that came with it.
void withdraw_red(Figure& figure, Reason why);

/// Adds remarks on how the two sides were run. A pass becomes `unjudged` if they did different
/// work, or if only code that both share could have changed.
void qualify(Figure& figure, const std::vector<Reason>& remarks);

/// For a figure that is unjudged since the reference failed: judges it with this obstacle instead.
void excuse_reference(Figure& figure, const Reason& why);

/// Withholds a pass unless the `second` comparison, with the candidate's `files` on both sides,
/// passed too or could not be made.
void confirm_pass(Figure& figure, const Figure& second, const std::string& files);

/// For use when too few layouts were measured to prove anything. Tells whether their estimate
/// agrees with the verdict on the programs as linked.
bool bears_out(const Figure& across_layouts, const Figure& as_linked, const Boundary& boundary);

/// Keeps the verdict on the programs as linked, and adds the reason why layouts didn't decide.
void go_without_layouts(Figure& figure, Reason why);

/// Whether `rate` is a rate of the time's row, with its tolerance, that has moved as its inverse.
bool mirrors(const Figure& rate, const Figure& time);

/// Gives each such rate the verdict of its time. The figures of a row must be neighbours.
void follow_times(std::vector<Figure>& figures);

}  // namespace benchgate::judge
