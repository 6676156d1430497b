// The sentences that explain a figure's verdict.
#pragma once

#include <span>
#include <string>

#include "model/figure.h"

namespace benchgate::report {

/// The figure's note, a sentence for each of its reasons, and a line for each of its causes.
std::string findings(const Figure& figure);

/// The trailers that would accept the red ones among these figures, each once. Empty without any.
std::string how_to_accept(std::span<const Figure> figures);

/// `findings` and then `how_to_accept`, for a report that shows one figure by itself.
std::string explanation(const Figure& figure);

/// Whether a summary of a run must give the explanation: the figure did not pass, or its pass
/// comes with a warning.
bool needs_explanation(const Figure& figure);

/// A cause in the form of a compiler's note, so that IDEs link it.
std::string cause_line(const Figure& figure, const Cause& cause);

}  // namespace benchgate::report
