// Verdicts against a stored baseline. A baseline is a Results whose values are the stored ones.
#pragma once

#include <functional>
#include <vector>

#include "model/results.h"

namespace benchgate::judge {

using FigurePredicate = std::function<bool(const Figure&)>;

/// Sets the verdict from the value, baseline, limits and samples, and adds its reason to the note.
/// An `error` is left alone. Judging again, as after a retry, withdraws the earlier reason.
void judge(Figure& figure);

/// The same where the baseline is a reference's value, so without the advice to save.
void judge_beside_reference(Figure& figure);

/// Gives each figure its baseline, in the figure's own unit, and judges it. Adds no `gone` rows.
void judge_against(Results& now, const Results& baseline);

/// The baseline's figures that `now` lacks although they are `expected`, with the verdict `gone`.
std::vector<Figure> gone_figures(const Results& now, const Results& baseline,
                                 const FigurePredicate& expected);

/// True when a figure of this kind can't be compared between the two origins.
bool is_foreign(const Figure& figure, const Origin& now, const Origin& stored);

}  // namespace benchgate::judge
