#include "judge/acceptance.h"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <optional>

#include "model/text.h"
#include "model/unit.h"

namespace benchgate::judge {
namespace {

constexpr std::string_view trailer_key = "benchgate-accept:";

/// A figure's name may hold spaces, so the glob is all that comes before the first signed number.
std::optional<Acceptance> read_acceptance(std::string_view text) {
  const std::string line = replace_all(replace_all(trim(text), "\t", " "), " %", "%") + ' ';
  for (std::size_t start = 1; start + 1 < line.size(); ++start) {
    if (line[start - 1] != ' ' || (line[start] != '+' && line[start] != '-')) continue;
    const std::size_t end = line.find(' ', start);
    const bool is_share = line[end - 1] == '%';
    const auto size = parse_number(line.substr(start, end - start - (is_share ? 1 : 0)));
    if (!size) continue;
    std::string_view glob = trim(std::string_view(line).substr(0, start));
    if (glob.size() > 1 && glob.starts_with('"') && glob.ends_with('"')) {
      glob = glob.substr(1, glob.size() - 2);
    }
    return Acceptance{std::string(glob), is_share ? *size / 100 : *size, is_share,
                      std::string(trim(std::string_view(line).substr(end)))};
  }
  return std::nullopt;
}

/// A negative size is meant for figures that get worse by falling. It must not loosen the limits of
/// times that the same glob matches.
bool concerns(const Acceptance& acceptance, const Figure& figure) {
  return figure.matches(acceptance.figures) &&
         (acceptance.size >= 0 || figure.metric.better != Better::lower);
}

bool covers(const Acceptance& acceptance, const Figure& figure) {
  if (!concerns(acceptance, figure) || !figure.value || !figure.baseline) {
    return false;
  }
  const double difference = *figure.value - *figure.baseline;
  if (figure.metric.better == Better::exact && difference * acceptance.size < 0) return false;
  const double allowed =
      std::abs(acceptance.size) * (acceptance.is_share ? std::abs(*figure.baseline) : 1);
  return std::abs(difference) <= allowed * (1 + 1e-12);
}

bool is_accepted_by_share(const Figure& figure) {
  return figure.change() && figure.metric.better != Better::exact;
}

/// The signed size to suggest. It lies just beyond the interval, since a limit inside it would
/// leave the next run undecided.
double size_to_accept(const Figure& figure) {
  if (!is_accepted_by_share(figure)) return figure.value.value_or(0) - figure.baseline.value_or(0);
  const double change = figure.change().value_or(0);
  double share = std::abs(change) * 1.04;
  if (figure.paired) {
    const auto& worst = change > 0 ? figure.paired->high : figure.paired->low;
    share = std::max(share, std::abs(worst.value_or(change * 1.25)));
  }
  return std::copysign(std::ceil(share * 100 + 1) / 100, change);
}

/// The trailer to suggest. Its glob matches only this figure, so that it lifts no other's limit.
Reason trailer_for(const Figure& figure) {
  std::string glob = literal_glob(figure.name());
  // Within a name, these must not be read as part of the size.
  for (const char c : {'+', '-', '%'}) {
    glob = replace_all(glob, std::string{' ', c}, std::string{' ', '\\', c});
  }
  const double size = size_to_accept(figure);
  return {Why::how_to_accept,
          {glob, is_accepted_by_share(figure) ? fmt::format("{:+.0f}%", size * 100)
                                              : fmt::format("{:+}", size)}};
}

std::string suite_prefix(std::string_view suite) { return fmt::format("bench.{}.", suite); }

}  // namespace

std::vector<Acceptance> parse_acceptances(std::string_view messages,
                                          std::vector<std::string>& complaints) {
  std::vector<Acceptance> acceptances;
  for (std::string_view line : split(messages, '\n')) {
    line = trim(line);
    if (lowercase(line.substr(0, trailer_key.size())) != trailer_key) continue;
    auto acceptance = read_acceptance(line.substr(trailer_key.size()));
    if (acceptance && !acceptance->reason.starts_with("<reason>")) {
      acceptances.push_back(std::move(*acceptance));
    } else if (acceptance) {
      // The suggested trailer was pasted unchanged, so nobody has decided to accept the change.
      complaints.push_back(fmt::format(
          "the trailer '{}' accepts nothing: write your reason in place of <reason>", line));
    } else {
      complaints.push_back(fmt::format(
          "the trailer '{}' accepts nothing: write Benchgate-Accept: <figure glob> +15% <reason>",
          line));
    }
  }
  return acceptances;
}

Boundary boundary_of(const Figure& figure, const std::vector<Acceptance>& acceptances) {
  Boundary boundary = {figure.limits.tolerance, figure.limits.min_delta};
  for (const Acceptance& acceptance : acceptances) {
    if (!concerns(acceptance, figure)) continue;
    double& limit = acceptance.is_share ? boundary.tolerance : boundary.min_delta;
    limit = std::max(limit, std::abs(acceptance.size));
  }
  return boundary;
}

void apply_acceptances(Figure& figure, std::vector<Acceptance> acceptances) {
  if (!figure.value || !figure.baseline || figure.verdict == Verdict::error) return;
  // Pairs were tested against the widened boundary already, so their pass may be an acceptance.
  const double sign = figure.metric.better == Better::higher ? -1 : 1;
  const double difference = *figure.value - *figure.baseline;
  // Pairs with a reference of 0 have no estimate.
  const bool is_beyond_tolerance =
      figure.paired
          ? sign * figure.paired->estimate > figure.limits.tolerance
          : !figure.baseline_samples.empty() && figure.baseline == 0 && sign * difference > 0;
  const bool passed_by_widening = figure.verdict == Verdict::ok && is_beyond_tolerance &&
                                  std::abs(difference) > figure.limits.min_delta;
  std::stable_partition(acceptances.begin(), acceptances.end(),
                        [&](const Acceptance& each) { return covers(each, figure); });
  for (const Acceptance& acceptance : acceptances) {
    if (!concerns(acceptance, figure)) continue;
    const std::string size =
        acceptance.is_share ? format_change(acceptance.size) : fmt::format("{:+}", acceptance.size);
    if (passed_by_widening || (figure.failed() && !figure.paired && covers(acceptance, figure))) {
      figure.verdict = Verdict::accepted;
      std::erase_if(figure.reasons,
                    [](const Reason& old) { return old.why == Why::accepts_up_to; });
      figure.reasons.push_back({Why::accepted, {size, acceptance.reason}});
      return;
    }
    if (figure.failed() || figure.verdict == Verdict::unjudged) {
      figure.reasons.push_back({Why::accepts_up_to, {size}});
    }
  }
  if (figure.failed()) figure.reasons.push_back(trailer_for(figure));
}

std::vector<Acceptance> as_read_in(std::string_view suite, std::vector<Acceptance> acceptances) {
  const std::string prefix = suite_prefix(suite);
  for (Acceptance& acceptance : acceptances) {
    if (acceptance.figures.starts_with(prefix)) acceptance.figures.erase(0, prefix.size());
  }
  return acceptances;
}

void name_suite_in_trailer(Figure& figure) {
  for (Reason& reason : figure.reasons) {
    if (reason.why == Why::how_to_accept) reason.facts[0].insert(0, suite_prefix(figure.suite));
  }
}

}  // namespace benchgate::judge
