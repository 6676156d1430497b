#include "report/markdown.h"

#include <fmt/format.h>

#include <algorithm>
#include <cctype>
#include <cmath>
#include <functional>
#include <map>
#include <utility>

#include "model/console_only.h"
#include "model/text.h"
#include "report/reasons.h"
#include "report/suite_means.h"
#include "report/wording.h"

namespace benchgate::report {
namespace {

using FigurePointers = std::vector<const Figure*>;

/// Kept free for the closing tags and the line that counts what was left out.
constexpr std::size_t closing_bytes = 400;
/// So that a flood of failures leaves room for the causes and the other sections.
constexpr std::size_t section_bytes = 24000;
constexpr std::size_t most_comparison_columns = 8;

/// "jit:collatz" gives "jit:", and "module/a/b" gives "module/".
std::string_view row_prefix(std::string_view row) {
  return row.substr(0, row.find_first_of("/:") + 1);
}

class MarkdownPage {
 public:
  explicit MarkdownPage(const Results& results) : results_(results) {
    for (const Figure& figure : results.figures) {
      several_suites_ = several_suites_ || figure.suite != results.figures.front().suite;
      for (const Comparison& other : figure.comparisons) {
        const bool known = std::ranges::find(columns_, other.name) != columns_.end();
        if (!known && columns_.size() < most_comparison_columns) columns_.push_back(other.name);
      }
    }
  }

  std::string write() && {
    using enum Verdict;
    write_headline();
    write_means();
    write_gate_changes();
    write_problems();
    write_section("Regressions", worst_first(with({regressed, changed})), true);
    write_acceptance();
    write_section("Errors", with({error}), true);
    write_section("Improvements", worst_first(with({improved})), false);
    write_section(
        "Gains within the tolerance",
        worst_first(select([](const Figure& figure) { return !gain_word(figure).empty(); })),
        false);
    write_section("Accepted", with({accepted}), true);
    write_section("Not judged", with({unjudged}), true);
    write_section("Passed with a warning", select([](const Figure& figure) {
                    return figure.passed() && figure.verdict != accepted &&
                           needs_explanation(figure);
                  }),
                  true);
    write_section("Totals", select([](const Figure& figure) { return figure.metric.is_sum(); }),
                  false);
    write_notes();
    for (const bool unchanged : {false, true}) {
      write_folded(unchanged ? "unchanged" : "within the tolerance",
                   select([&](const Figure& figure) {
                     return figure.verdict == ok && figure.has(Why::unchanged) == unchanged;
                   }));
    }
    write_folded("new", with({new_figure}));
    write_folded("gone", with({gone}));
    write_held_guards();
    if (left_out_ > 0) {
      text_ += fmt::format("{} more left out for length; report.html has them all.\n", left_out_);
    }
    return std::move(text_);
  }

 private:
  FigurePointers select(const std::function<bool(const Figure&)>& wanted) const {
    FigurePointers figures;
    for (const Figure& figure : results_.figures) {
      if (wanted(figure)) figures.push_back(&figure);
    }
    return figures;
  }

  FigurePointers with(std::initializer_list<Verdict> verdicts) const {
    return select([&](const Figure& figure) {
      return std::ranges::find(verdicts, figure.verdict) != verdicts.end();
    });
  }

  static FigurePointers worst_first(FigurePointers figures) {
    std::ranges::stable_sort(figures, [](const Figure* a, const Figure* b) {
      return std::abs(a->change().value_or(HUGE_VAL)) > std::abs(b->change().value_or(HUGE_VAL));
    });
    return figures;
  }

  void start_section(std::size_t bytes) {
    ceiling_ = std::min(text_.size() + bytes, max_markdown_bytes - closing_bytes);
  }

  /// Adds one entry, after the `heading` that is still owed, if both fit.
  bool add(std::string& heading, const std::string& entry) {
    if (text_.size() + heading.size() + entry.size() > ceiling_) {
      ++left_out_;
      return false;
    }
    text_.append(std::exchange(heading, "")).append(entry);
    return true;
  }

  void write_headline() {
    const RunOutcome outcome = results_.outcome();
    const std::string_view sign = outcome == RunOutcome::failed   ? "❌"
                                  : outcome == RunOutcome::passed ? "✅"
                                                                  : "⚠️";
    text_ = fmt::format("### {} Benchgate {}\n\n", sign, outcome_line(results_));
    if (outcome == RunOutcome::inconclusive) {
      text_ += fmt::format("**Warning:** {}.\n\n", why_inconclusive(results_));
    }
    std::vector<std::string> facts;
    if (!results_.commit.empty()) {
      facts.push_back("commit " + markdown_code(short_commit(results_.commit, results_.dirty)) +
                      (results_.dirty ? " (uncommitted changes)" : ""));
    }
    if (!results_.against.empty()) facts.push_back("against " + markdown_code(results_.against));
    if (const auto shard = results_.shard) {
      facts.push_back(fmt::format("shard {}/{}", shard->index, shard->count));
    }
    const auto& [machine, config, compiler, yardstick] = results_.origin;
    for (const std::string* fact : {&machine, &config, &compiler}) {
      if (!fact->empty()) facts.push_back(markdown_text(*fact));
    }
    if (!facts.empty()) text_ += "<sub>" + join(facts, " · ") + "</sub>\n\n";
  }

  std::string qualified(const std::string& suite, const std::string& name) const {
    const bool named = several_suites_ && !suite.empty();
    return (named ? markdown_code(suite) + ' ' : "") + markdown_code(name);
  }

  void write_means() {
    start_section(section_bytes / 6);
    std::string no_heading;
    for (const SuiteMean& mean : suite_means(results_)) {
      const std::string suite =
          mean.suite.empty() ? "" : "suite " + markdown_code(mean.suite) + ", ";
      add(no_heading, suite + mean_text(mean) + "\n\n");
    }
  }

  void write_gate_changes() {
    start_section(section_bytes / 3);
    std::string heading =
        "#### ⚠️ Changes to the gate\n\n| what | setting | before | now |\n| :-- | :-- | :-- | "
        ":-- |\n";
    const auto shown = [](const std::string& value) {
      return value.empty() ? "not set" : markdown_code(value);
    };
    for (const GateChange& change : results_.gate_changes) {
      const std::string cells = change.setting.empty()
                                    ? " | declared | **removed**"
                                    : fmt::format("{} | {} | {}", markdown_code(change.setting),
                                                  shown(change.before), shown(change.now));
      add(heading, fmt::format("| {} | {} |\n", markdown_code(gate_subject(change)), cells));
    }
    if (heading.empty()) text_ += '\n';
  }

  void write_acceptance() {
    start_section(section_bytes / 2);
    std::string no_heading;
    const std::string advice = how_to_accept(results_.figures);
    // Split the advice at line ends. `markdown_block` cuts the middle out of a long text, and a cut
    // trailer accepts nothing.
    constexpr std::size_t block_bytes = 1500;
    for (std::size_t start = 0; start < advice.size();) {
      const std::size_t end = std::min(advice.find('\n', start + block_bytes), advice.size());
      add(no_heading, markdown_block(std::string_view(advice).substr(start, end - start)));
      start = end + 1;
    }
  }

  void write_problems() {
    start_section(section_bytes / 2);
    std::string heading = "#### Failed guards and steps\n\n";
    for (const GuardResult& guard : results_.guards) {
      if (guard.passed) continue;
      add(heading, fmt::format("**REFUSING** guard {}\n\n{}", qualified(guard.suite, guard.name),
                               markdown_block(guard.message)));
    }
    for (const Problem& problem : results_.problems) {
      add(heading, fmt::format("**ERROR** {}\n\n{}", qualified(problem.suite, problem.name),
                               markdown_block(problem.message)));
    }
  }

  std::string table_header() const {
    std::string names =
        fmt::format("| figure | {} | now | change | limit |", other_side_in(results_));
    std::string rule = "| :-- | --: | --: | --: | --: |";
    for (const std::string& column : columns_) {
      names += ' ' + markdown_code(column) + " |";
      rule += " --: |";
    }
    return names + " verdict |\n" + rule + " :-- |\n";
  }

  std::string table_row(const Figure& figure, const std::string& name) const {
    std::string row = fmt::format("| {}{} | {} | {} | {} | {} |", name,
                                  figure.metric.is_sum() ? " **total**" : "",
                                  markdown_text(with_unit(figure, figure.baseline)),
                                  markdown_text(with_unit(figure, figure.value)),
                                  change_text(figure), markdown_text(limit_text(figure)));
    for (const std::string& column : columns_) {
      const auto other = std::ranges::find(figure.comparisons, column, &Comparison::name);
      const auto value = other == figure.comparisons.end() ? std::nullopt : other->value;
      row += ' ' + markdown_text(with_unit(figure, value)) + " |";
    }
    return fmt::format("{0} {1}{2}{1} |\n", row, figure.failed() ? "**" : "",
                       markdown_text(verdict_label(figure)));
  }

  void write_section(std::string_view title, const FigurePointers& figures, bool with_reasons) {
    start_section(section_bytes * 2 / 3);
    std::string heading = fmt::format("#### {}\n\n{}", title, table_header());
    FigurePointers shown;
    for (const Figure* figure : figures) {
      if (add(heading, table_row(*figure, qualified(figure->suite, figure->name())))) {
        shown.push_back(figure);
      }
    }
    if (!shown.empty()) text_ += '\n';
    if (with_reasons) write_reasons(shown);
  }

  /// Many figures often share one reason, such as a missing baseline: it stands once.
  void write_reasons(const FigurePointers& figures) {
    start_section(section_bytes / 3);
    std::map<std::string, int> sharing;
    for (const Figure* figure : figures) ++sharing[findings(*figure)];
    for (const Figure* figure : figures) {
      const std::string why = findings(*figure);
      const int count = std::exchange(sharing[why], 0);
      if (count == 0 || why.empty()) continue;
      std::string no_heading;
      add(no_heading, fmt::format("{}{}:\n\n{}", qualified(figure->suite, figure->name()),
                                  count > 1 ? fmt::format(" and {} more", count - 1) : "",
                                  markdown_block(why)));
    }
  }

  void write_notes() {
    start_section(section_bytes / 3);
    std::string heading = "#### Notes\n\n";
    for (const std::string& note : results_.notes) add(heading, markdown_block(note));
  }

  void write_folded(std::string_view title, const FigurePointers& figures) {
    start_section(max_markdown_bytes);
    // A prefix of only one row makes no group.
    std::map<std::pair<std::string_view, std::string_view>, FigurePointers> groups;
    for (const Figure* figure : figures)
      groups[{figure->suite, row_prefix(figure->row)}].push_back(figure);
    std::erase_if(groups, [&](auto& group) {
      const auto& [key, members] = group;
      const auto in_first_row = [row = members[0]->row](const Figure* other) {
        return other->row == row;
      };
      if (key.second.empty() || !std::ranges::all_of(members, in_first_row)) return false;
      std::ranges::copy(members, std::back_inserter(groups[{key.first, ""}]));
      return true;
    });
    std::string opening = fmt::format("<details><summary>{} {}</summary>\n", figures.size(), title);
    for (auto& [key, members] : groups) {
      std::stable_partition(members.begin(), members.end(),
                            [](const Figure* figure) { return !figure->metric.is_sum(); });
      std::vector<std::string> label;
      if (!key.first.empty()) label.push_back("suite " + markdown_code(key.first));
      if (!key.second.empty())
        label.push_back("rows " + markdown_code(std::string(key.second) + '*'));
      std::string heading =
          fmt::format("{}\n{}{}", opening,
                      label.empty() ? "" : "##### " + join(label, ", ") + "\n\n", table_header());
      for (const Figure* figure : members) {
        if (add(heading, table_row(*figure, markdown_code(figure->name())))) opening.clear();
      }
    }
    if (opening.empty()) text_ += "\n</details>\n\n";
  }

  void write_held_guards() {
    start_section(max_markdown_bytes);
    const auto count = std::ranges::count_if(results_.guards, &GuardResult::passed);
    std::string heading = fmt::format(
        "<details><summary>{} guard{}</summary>\n\n| guard | state | found |\n| :-- | :-- | :-- "
        "|\n",
        count, count == 1 ? "" : "s");
    for (const GuardResult& guard : results_.guards) {
      if (!guard.passed) continue;
      add(heading, fmt::format("| {} | {} | {} |\n", qualified(guard.suite, guard.name),
                               guard.skipped ? "skipped" : "held", markdown_text(guard.message)));
    }
    if (heading.empty()) text_ += "\n</details>\n\n";
  }

  const Results& results_;
  bool several_suites_ = false;
  std::vector<std::string> columns_;
  std::string text_;
  std::size_t ceiling_ = 0;
  std::size_t left_out_ = 0;
};

constexpr std::size_t longest_inline_text = 300;
constexpr std::size_t longest_block_text = 2000;

/// Keeps both ends, because names differ at their end and a program's last words say why it died.
std::string abridged(std::string_view raw, std::size_t longest) {
  std::string text = printable(for_publishing(raw));
  if (text.size() <= longest) return text;
  return text.substr(0, character_start(text, longest / 2)) + " … " +
         text.substr(character_start(text, text.size() - longest / 2));
}

std::string with_entities(std::string_view text, std::string_view special) {
  std::string out;
  const auto is_letter = [&](std::size_t at) {
    return at < text.size() && std::isalnum(static_cast<unsigned char>(text[at])) != 0;
  };
  for (std::size_t at = 0; at < text.size(); ++at) {
    const char c = text[at];
    const bool within_word = c == '_' && at > 0 && is_letter(at - 1) && is_letter(at + 1);
    if (within_word || special.find(c) == special.npos) {
      out += c;
    } else {
      out += c == '<'   ? "&lt;"
             : c == '>' ? "&gt;"
             : c == '&' ? "&amp;"
                        : fmt::format("&#{};", static_cast<int>(c));
    }
  }
  return out;
}

std::string one_line(std::string_view text) {
  return replace_all(replace_all(abridged(text, longest_inline_text), "\n", " "), "\t", " ");
}

constexpr std::string_view markup_characters = "<>&|`\\[]*_~$!#@:";

bool would_become_a_link(std::string_view text) {
  // Hosts link mentions, issue numbers and addresses after rendering, everywhere but in code.
  return text.find_first_of("@#") != text.npos || text.find("://") != text.npos ||
         text.find("www.") != text.npos;
}

}  // namespace

std::string format_markdown(const Results& results) { return MarkdownPage(results).write(); }

std::string markdown_text(std::string_view text) {
  if (would_become_a_link(text)) return markdown_code(text);
  return with_entities(one_line(text), markup_characters);
}

std::string markdown_code(std::string_view text) {
  const std::string line = one_line(text);
  if (trim(line).empty()) return "";
  if (line.find_first_of("<>&|`\\[]") == line.npos) return '`' + line + '`';
  return "<code>" + replace_all(with_entities(line, markup_characters), "www.", "www&#46;") +
         "</code>";
}

std::string markdown_block(std::string_view text) {
  const std::string lines = with_entities(abridged(trim(text), longest_block_text), "<>&`[]");
  // A job may print report.md, and GitHub obeys a line of its log that starts with "::".
  return "<pre>" + replace_all(lines, "::", "&#58;:") + "</pre>\n\n";
}

}  // namespace benchgate::report
