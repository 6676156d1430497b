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

/// Reads the trailers in commit messages. One that can't be read, or still has `<reason>` in it,
/// adds to `complaints`.
std::vector<Acceptance> parse_acceptances(std::string_view messages,
                                          std::vector<std::string>& complaints);

/// The figure's own limits, widened by the largest acceptance that names it.
Boundary boundary_of(const Figure& figure, const std::vector<Acceptance>& acceptances);

/// Makes a figure `accepted` when it is worse than its own limits allow, but within a trailer's. A
/// figure that still fails gets a suggested trailer among its reasons.
void apply_acceptances(Figure& figure, std::vector<Acceptance> acceptances);

/// A glob that starts with "bench.<suite>." applies to that suite alone. This removes the prefix
/// from the globs for `suite`, so that they match its figures.
std::vector<Acceptance> as_read_in(std::string_view suite, std::vector<Acceptance> acceptances);

/// Puts "bench.<suite>." before the glob of the figure's suggested trailer.
void name_suite_in_trailer(Figure& figure);

}  // namespace benchgate::judge
