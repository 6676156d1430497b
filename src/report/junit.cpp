#include "report/junit.h"

#include <fmt/format.h>

#include <pugixml.hpp>

#include <algorithm>
#include <functional>
#include <unordered_map>
#include <utility>

#include "model/console_only.h"
#include "model/text.h"
#include "report/reasons.h"
#include "report/suite_means.h"
#include "report/wording.h"

namespace benchgate::report {
namespace {

enum class JunitState { passed, failure, error, skipped };

struct JunitCase {
  std::string suite;
  /// Follows the suite in the class name, so that a guard and a figure never share an identity.
  std::string_view kind;
  std::string name;
  JunitState state = JunitState::passed;
  std::string_view type;
  /// Its first line is also the message.
  std::string body;
  Location location;
  double seconds = 0;
};

JunitCase junit_case(const Figure& figure) {
  using enum JunitState;
  const bool not_judged = figure.verdict == Verdict::unjudged || figure.verdict == Verdict::gone;
  const bool broken = figure.verdict == Verdict::error;
  std::string body = fmt::format("{} {}: ", verdict_label(figure), figure.name());
  const std::string why = explanation(figure);
  if (!broken || figure.value) body += numbers_text(figure) + (why.empty() ? "" : "\n");
  return {figure.suite,
          "",
          figure.name(),
          broken ? error : (figure.failed_by_itself() ? failure : (not_judged ? skipped : passed)),
          to_string(figure.verdict),
          body + why,
          figure.location,
          figure.metric.unit == "ms" ? std::max(figure.value.value_or(0), 0.0) / 1000 : 0};
}

JunitCase junit_case(const GuardResult& guard) {
  using enum JunitState;
  return {guard.suite,
          ".guard",
          guard.name,
          !guard.passed ? failure : (guard.skipped ? skipped : passed),
          "guard",
          fmt::format("{}guard {}: {}", guard.passed ? "" : "REFUSING ", guard.name, guard.message),
          guard.location};
}

JunitCase junit_case(const Problem& problem) {
  return {problem.suite, ".run", problem.name, JunitState::error, "problem", problem.message};
}

/// An inconclusive run gets a skipped case. Otherwise it could look green, since CI servers show
/// only the cases, and a new figure's case passes.
JunitCase inconclusive_case(const Results& results) {
  return {"",        ".run",
          "outcome", JunitState::skipped,
          "",        fmt::format("inconclusive: {}", why_inconclusive(results))};
}

/// Makes each case anew, so that a million of them are never held at once.
void each_junit_case(const Results& results,
                     const std::function<bool(const std::string&)>& in_suite,
                     const std::function<void(const JunitCase&)>& visit) {
  const auto visit_all = [&](const auto& items) {
    for (const auto& item : items) {
      if (in_suite(item.suite)) visit(junit_case(item));
    }
  };
  visit_all(results.figures);
  visit_all(results.guards);
  visit_all(results.problems);
  if (in_suite("") && results.outcome() == RunOutcome::inconclusive)
    visit(inconclusive_case(results));
}

std::string junit_suite_name(const std::string& suite) {
  return suite.empty() ? "bench" : "bench." + suite;
}

void set_text_attribute(pugi::xml_node node, const char* name, std::string_view text) {
  node.append_attribute(name) = printable(for_publishing(text)).c_str();
}

struct JunitCounts {
  int by_state[4] = {};
  int total = 0;
  double seconds = 0;

  void add(const JunitCase& test) {
    ++by_state[static_cast<int>(test.state)];
    ++total;
    seconds += test.seconds;
  }
  [[nodiscard]] int of(JunitState state) const { return by_state[static_cast<int>(state)]; }
  void write(pugi::xml_node node) const {
    node.append_attribute("tests") = total;
    node.append_attribute("failures") = of(JunitState::failure);
    node.append_attribute("errors") = of(JunitState::error);
    set_text_attribute(node, "time", fmt::format("{:.3f}", seconds));
  }
};

struct JunitSuite {
  std::string name;
  JunitCounts counts;
};

std::string xml_text(pugi::xml_node node, unsigned depth) {
  struct : pugi::xml_writer {
    std::string text;
    void write(const void* data, std::size_t size) override {
      text.append(static_cast<const char*>(data), size);
    }
  } writer;
  node.print(writer, "  ", pugi::format_default, pugi::encoding_utf8, depth);
  return std::move(writer.text);
}

/// The line that stands for a suite's cases in the outline.
constexpr std::string_view cases_mark = "    <cases />\n";

/// The whole file but for its cases.
std::string junit_outline(const Results& results, const std::vector<JunitSuite>& suites,
                          const JunitCounts& counts) {
  pugi::xml_document document;
  pugi::xml_node declaration = document.append_child(pugi::node_declaration);
  declaration.append_attribute("version") = "1.0";
  declaration.append_attribute("encoding") = "UTF-8";
  pugi::xml_node root = document.append_child("testsuites");
  set_text_attribute(root, "name", "benchgate " + outcome_line(results));
  counts.write(root);
  const std::vector<SuiteMean> means = suite_means(results);
  for (const JunitSuite& suite : suites) {
    pugi::xml_node node = root.append_child("testsuite");
    set_text_attribute(node, "name", junit_suite_name(suite.name));
    suite.counts.write(node);
    node.append_attribute("skipped") = suite.counts.of(JunitState::skipped);
    node.append_child("cases");
    const auto mean = std::ranges::find(means, suite.name, &SuiteMean::suite);
    if (mean != means.end()) node.append_child("system-out").text() = mean_text(*mean).c_str();
  }
  return xml_text(document, 0);
}

/// `uses` counts the names in the case's suite.
std::string junit_case_text(const JunitCase& test, std::unordered_map<std::string, int>& uses) {
  // GitLab silently drops a second case of the same class and name.
  std::string name = printable(test.name);
  const int use = ++uses[fmt::format("{}\n{}", test.kind, name)];
  if (use > 1) name += fmt::format(" ({})", use);

  pugi::xml_document document;
  pugi::xml_node node = document.append_child("testcase");
  set_text_attribute(node, "classname", junit_suite_name(test.suite).append(test.kind));
  set_text_attribute(node, "name", name);
  set_text_attribute(node, "time", fmt::format("{:.3f}", test.seconds));
  if (!test.location.file.empty()) set_text_attribute(node, "file", test.location.file);
  if (test.location.line > 0) node.append_attribute("line") = test.location.line;

  constexpr const char* elements[] = {"system-out", "failure", "error", "skipped"};
  pugi::xml_node detail = node.append_child(elements[static_cast<int>(test.state)]);
  if (test.state != JunitState::passed) {
    set_text_attribute(detail, "message", test.body.substr(0, test.body.find('\n')));
    if (test.state != JunitState::skipped) set_text_attribute(detail, "type", test.type);
  }
  detail.text() = printable(for_publishing(test.body)).c_str();
  return xml_text(node, 2);
}

}  // namespace

void write_junit(const TextSink& sink, const Results& results) {
  std::vector<JunitSuite> suites;
  JunitCounts counts;
  const auto count = [&](const JunitCase& test) {
    auto suite = std::ranges::find(suites, test.suite, &JunitSuite::name);
    if (suite == suites.end()) suite = suites.insert(suite, {test.suite});
    suite->counts.add(test);
    counts.add(test);
  };
  each_junit_case(
      results, [](const std::string&) { return true; }, count);

  const std::string outline = junit_outline(results, suites, counts);
  std::string_view rest = outline;
  for (const JunitSuite& suite : suites) {
    const std::size_t mark = rest.find(cases_mark);
    sink(rest.substr(0, mark));
    rest.remove_prefix(mark + cases_mark.size());
    std::unordered_map<std::string, int> uses;
    std::string piece;
    const auto add = [&](const JunitCase& test) {
      piece += junit_case_text(test, uses);
      if (piece.size() >= text_piece_bytes) sink(std::exchange(piece, {}));
    };
    each_junit_case(
        results, [&](const std::string& name) { return name == suite.name; }, add);
    sink(piece);
  }
  sink(rest);
}

std::string junit_xml(const Results& results) {
  std::string text;
  write_junit(appending_to(text), results);
  return text;
}

}  // namespace benchgate::report
