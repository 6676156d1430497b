// Intended changes, accepted by the commit trailer `Benchgate-Accept: <figure glob> +15% <reason>`.
#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "judge/pairs.h"
#include "model/figure.h"

namespace benchgate::judge {

struct Acceptance {
  std::string figures;
  /// Signed. A share of the reference, or without `%` an amount in the figure's unit.
  double size = 0;
  bool is_share = true;
  std::string reason;
};

/// The trailers in commit messages. One that can't be read, or was only pasted, adds to
/// `complaints`.
std::vector<Acceptance> parse_acceptances(std::string_view messages,
                                          std::vector<std::string>& complaints);

/// The figure's own limits, widened by the largest acceptance that names it.
Boundary boundary_of(const Figure& figure, const std::vector<Acceptance>& acceptances);

/// Makes a figure `accepted` when it is worse than its own limits allow and no worse than a trailer
/// does. A figure that still fails gets the line to copy.
void apply_acceptances(Figure& figure, const std::vector<Acceptance>& acceptances);

/// A glob that starts as a test's name does, with "bench.<suite>.", is for that suite alone. This
/// takes the start off those for `suite`.
std::vector<Acceptance> as_read_in(std::string_view suite, std::vector<Acceptance> acceptances);

/// Gives the figure's line to copy that start.
void name_suite_in_trailer(Figure& figure);

}  // namespace benchgate::judge
