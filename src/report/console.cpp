#include "report/console.h"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <set>

#include "model/text.h"
#include "report/reasons.h"
#include "report/suite_means.h"
#include "report/wording.h"

namespace benchgate::report {
namespace {

/// With the lines around them, so many rows fit on a screen.
constexpr std::size_t rows_on_a_screen = 12;

constexpr std::string_view red = "31";
constexpr std::string_view green = "32";
constexpr std::string_view yellow = "33";

std::string paint(const std::string& text, std::string_view code, bool colour) {
  return colour && !code.empty() ? fmt::format("\x1B[{}m{}\x1B[0m", code, text) : text;
}

std::string_view colour_of(const Figure& figure) {
  if (figure.failed()) return red;
  if (figure.verdict == Verdict::unjudged) return yellow;
  return figure.verdict <= Verdict::accepted ? green : "";
}

std::string indented(std::string_view text) {
  return text.empty() ? "" : "  " + replace_all(trim(text), "\n", "\n  ") + '\n';
}

std::string figure_headline(const Figure& figure) {
  const bool has_numbers = figure.value || figure.verdict != Verdict::error;
  return fmt::format("{} {}{}", verdict_label(figure), figure.name(),
                     has_numbers ? ": " + numbers_text(figure) : "");
}

/// For a figure whose verdict and numbers stand in a table above.
std::string heading_below_table(const Figure& figure) {
  return figure.name() + (figure.paired ? " (" + method_text(*figure.paired) + "):" : ":");
}

/// The headline and the findings. A cause starts its line, since only there do IDEs link it.
std::string figure_lines(const Figure& figure, const std::string& headline) {
  std::string lines = headline + '\n' + indented(findings(figure));
  if (!figure.attribution) return lines;
  for (const Cause& cause : figure.attribution->causes) {
    if (cause.location.file.empty()) continue;
    const std::string& file = cause.location.file;
    lines = replace_all(lines, fmt::format("\n  {}:", file), fmt::format("\n{}:", file));
  }
  return lines;
}

std::string acceptance_lines(const Results& results) {
  const std::string advice = how_to_accept(results.figures);
  return advice.empty() ? "" : advice + '\n';
}

std::string gate_lines(const Results& results, bool colour) {
  if (results.gate_changes.empty()) return "";
  std::string lines = paint("changes to the gate:", yellow, colour) + '\n';
  for (const GateChange& change : results.gate_changes) {
    lines += printable(indented(gate_subject(change) + ": " + gate_change_text(change)));
  }
  return lines;
}

std::string time_line(const TimeSpent& spent) {
  std::vector<std::string> parts;
  for (std::size_t phase = 0; phase < spent.size(); ++phase) {
    if (spent[phase].count() > 0)
      parts.push_back(fmt::format("{:.1f} s {}", spent[phase].count() / 1000, phase_names[phase]));
  }
  return parts.empty() ? "" : "time: " + join(parts, ", ") + '\n';
}

std::string guard_line(const GuardResult& guard) {
  const std::string_view state = !guard.passed ? "REFUSING" : guard.skipped ? "skipped" : "ok";
  return fmt::format("{} guard {}: {}\n", state, guard.name,
                     replace_all(trim(guard.message), "\n", "\n  "));
}

std::string problem_lines(const Problem& problem) {
  return fmt::format("ERROR {}{}{}\n{}", problem.suite, problem.suite.empty() ? "" : ".",
                     problem.name, indented(problem.message));
}

std::string ide_link(const Location& location, std::string_view message) {
  if (location.file.empty()) return "";
  return fmt::format("{}:{}: error: {}\n", location.file, std::max(location.line, 1),
                     message.substr(0, message.find('\n')));
}

/// The plain passes that a screen has no room for. Those that moved most are kept.
std::set<const Figure*> rows_to_fold(const Results& results) {
  std::vector<const Figure*> plain;
  for (const Figure& figure : results.figures) {
    if (figure.verdict == Verdict::ok && !needs_explanation(figure) && !figure.has(Why::precise))
      plain.push_back(&figure);
  }
  std::ranges::stable_sort(plain, std::less(), [](const Figure* figure) {
    return figure->has(Why::unchanged) ? -1 : std::abs(figure->change().value_or(0));
  });
  const std::size_t beyond =
      results.figures.size() - std::min(results.figures.size(), rows_on_a_screen);
  plain.resize(std::min(plain.size(), beyond));
  return {plain.begin(), plain.end()};
}

std::string table_of(const std::vector<const Figure*>& figures, std::string_view other_side,
                     bool colour) {
  std::vector<std::vector<std::string>> rows = {
      {"figure", std::string(other_side), "now", "change", "limit"}};
  for (const Comparison& other : figures.front()->comparisons) {
    rows[0].push_back(printable(other.name));
  }
  for (const Figure* figure : figures) {
    auto& row = rows.emplace_back();
    row.reserve(rows[0].size());
    row.push_back(printable(figure->name()));
    row.push_back(printable(with_unit(*figure, figure->baseline)));
    row.push_back(printable(with_unit(*figure, figure->value)));
    row.push_back(change_text(*figure));
    row.push_back(printable(limit_text(*figure)));
    for (const Comparison& other : figure->comparisons) {
      row.push_back(printable(with_unit(*figure, other.value)));
    }
    row.resize(rows[0].size());
  }
  std::vector<std::size_t> widths(rows[0].size());
  for (const auto& row : rows) {
    for (std::size_t c = 0; c < row.size(); ++c) {
      widths[c] = std::max(widths[c], display_width(row[c]));
    }
  }
  std::string out;
  for (std::size_t r = 0; r < rows.size(); ++r) {
    for (std::size_t c = 0; c < widths.size(); ++c) {
      const std::size_t padding = widths[c] - display_width(rows[r][c]);
      out.append(c == 0 ? 0 : padding, ' ')
          .append(rows[r][c])
          .append((c == 0 ? padding : 0) + 2, ' ');
    }
    out += r == 0 ? "verdict"
                  : paint(printable(verdict_label(*figures[r - 1])), colour_of(*figures[r - 1]),
                          colour);
    out += '\n';
  }
  return out;
}

std::string suite_lines(const Results& results, const std::string& suite,
                        const std::set<const Figure*>& folded, const TableStyle& style) {
  std::vector<const Figure*> figures;
  for (const Figure& figure : results.figures) {
    if (figure.suite == suite && !folded.contains(&figure)) figures.push_back(&figure);
  }
  std::string out;
  if (!figures.empty()) out += table_of(figures, other_side_in(results, suite), style.colour);
  const std::vector<SuiteMean> means =
      folded.empty() ? suite_means(results) : std::vector<SuiteMean>();
  if (const auto mean = std::ranges::find(means, suite, &SuiteMean::suite); mean != means.end()) {
    out += mean_text(*mean) + '\n';
  }
  for (const GuardResult& guard : results.guards) {
    if (guard.suite != suite || (!folded.empty() && guard.passed && !guard.skipped)) continue;
    out += paint(printable(trim(guard_line(guard))), guard.passed ? "" : red, style.colour) + '\n';
  }
  if (out.empty()) return "";
  return (suite.empty() ? "" : "suite " + printable(suite) + '\n') + out +
         (folded.empty() ? "\n" : "");
}

std::string tables_of(const Results& results, const TableStyle& style) {
  std::vector<std::string> suites;
  const auto meet = [&](const std::string& suite) {
    if (std::ranges::find(suites, suite) == suites.end()) suites.push_back(suite);
  };
  for (const Figure& figure : results.figures) meet(figure.suite);
  for (const GuardResult& guard : results.guards) meet(guard.suite);
  const bool folds = style.reader == TableStyle::alone && results.mode == Mode::check;
  const std::set<const Figure*> folded = folds ? rows_to_fold(results) : std::set<const Figure*>();
  std::string out;
  for (const std::string& suite : suites) out += suite_lines(results, suite, folded, style);
  if (!folded.empty()) out += fmt::format("and {} more that are ok\n\n", folded.size());
  return out;
}

std::string explanations_of(const Results& results, const TableStyle& style) {
  std::string out;
  // Many figures often share one reason, such as a missing baseline: it stands once.
  std::set<std::string> said;
  for (const Figure& figure : results.figures) {
    if (!needs_explanation(figure) || (style.reader == TableStyle::after_tests && figure.failed()))
      continue;
    const std::string why = findings(figure);
    // A figure that needs a trailer, or that the budget cut short, is named even if its reason was
    // given already.
    if (figure.has(Why::how_to_accept) || figure.has(Why::over_budget) ||
        (!why.empty() && said.insert(why).second)) {
      out += figure_lines(figure, style.reader == TableStyle::alone ? heading_below_table(figure)
                                                                    : figure_headline(figure));
    }
  }
  return printable(style.reader == TableStyle::after_tests ? out : out + acceptance_lines(results));
}

}  // namespace

std::string console_links(const Results& results, const Location& test) {
  std::string links;
  for (const Problem& problem : results.problems) links += ide_link(test, problem.message);
  for (const GuardResult& guard : results.guards) {
    if (!guard.passed) links += ide_link(guard.location, guard_line(guard));
  }
  for (const Figure& figure : results.figures) {
    if (!figure.failed_by_itself()) continue;
    links += ide_link(figure.location,
                      figure.verdict == Verdict::error
                          ? figure.name() + ": " + figure.note
                          : fmt::format("{} {}", figure.name(), to_string(figure.verdict)));
  }
  return printable(links);
}

std::string console_verdicts(const Results& results, const Location& test) {
  std::string failures;
  std::string rest;
  for (const Problem& problem : results.problems) failures += problem_lines(problem);
  for (const GuardResult& guard : results.guards)
    (guard.passed ? rest : failures) += guard_line(guard);
  for (const Figure& figure : results.figures)
    (figure.failed() ? failures : rest) += figure_lines(figure, figure_headline(figure));
  for (const std::string& note : results.notes) rest += "note: " + note + '\n';
  return printable(failures + acceptance_lines(results) + rest + gate_lines(results, false)) +
         console_links(results, test);
}

std::string console_rows(const Results& results, bool colour) {
  return tables_of(results, {colour});
}

std::string console_table(const Results& results, const TableStyle& style) {
  std::string out = tables_of(results, style) + explanations_of(results, style);
  for (const Problem& problem : results.problems) out += printable(problem_lines(problem));
  for (const std::string& note : results.notes) out += printable("note: " + note + '\n');
  out += gate_lines(results, style.colour) + time_line(results.time_spent);
  const RunOutcome outcome = results.outcome();
  if (outcome == RunOutcome::inconclusive)
    out += fmt::format("warning: {}\n", why_inconclusive(results));
  const std::string_view code = outcome == RunOutcome::failed   ? red
                                : outcome == RunOutcome::passed ? green
                                                                : yellow;
  return out + paint(outcome_line(results), code, style.colour) + '\n';
}

}  // namespace benchgate::report
