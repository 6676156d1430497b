// The XML reporter of Catch2 v2 and v3: test cases hold sections, and either holds benchmarks.
#include <pugixml.hpp>

#include "formats/readers.h"
#include "model/console_only.h"
#include "model/error.h"
#include "model/input_limits.h"
#include "model/number.h"
#include "model/text.h"

namespace benchgate::formats {
namespace {

/// One report, which starts at `start` of the output.
class Catch2Report {
 public:
  Catch2Report(const ToolOutput& output, std::size_t start, FigureList& figures)
      : output_(output), start_(start), figures_(figures) {}

  void read(std::string_view xml) {
    pugi::xml_document document;
    const pugi::xml_parse_result parsed =
        document.load_buffer(xml.data(), xml.size(), pugi::parse_default, pugi::encoding_utf8);
    if (!parsed) refuse(parsed.offset, fmt::format("the XML is damaged: {}", parsed.description()));
    const pugi::xml_node root = document.document_element();
    read_test_cases(root);
    for (const pugi::xml_node group : root.children("Group")) read_test_cases(group);
  }

 private:
  /// What one test case holds.
  struct Contents {
    std::vector<std::pair<std::string, pugi::xml_node>> benchmarks;
    std::string failure;
    std::optional<std::string> skip_reason;
  };

  [[noreturn]] void refuse(std::ptrdiff_t offset, std::string_view cause) const {
    fail_at(output_.file(), line_at(output_.text(), start_ + offset), "{}", printable(cause));
  }

  static std::string failure_in(pugi::xml_node node) {
    const std::string_view kind = node.name();
    std::string cause;
    if (kind == "Expression" && !node.attribute("success").as_bool()) {
      cause =
          fmt::format("{}({})", node.attribute("type").value(), trim(node.child_value("Original")));
    } else if (kind == "Exception" || kind == "Failure" || kind == "FatalErrorCondition") {
      cause = console_only(trim(node.child_value()));
    } else {
      return "";
    }
    return fmt::format(": {} at {}:{}", cause, node.attribute("filename").value(),
                       node.attribute("line").value());
  }

  void gather(pugi::xml_node parent, const std::string& path, int depth, Contents& contents) const {
    if (depth > max_nesting) {
      refuse(parent.offset_debug(),
             fmt::format("nested deeper than the limit of {} levels", max_nesting));
    }
    for (const pugi::xml_node node : parent.children()) {
      const std::string_view kind = node.name();
      const auto own_path = [&] { return path + '/' + node.attribute("name").value(); };
      if (kind == "Section") {
        gather(node, own_path(), depth + 1, contents);
      } else if (kind == "BenchmarkResults") {
        contents.benchmarks.emplace_back(own_path(), node);
        // An assertion inside a benchmark is reported inside its element.
        gather(node, path, depth + 1, contents);
      } else if (kind == "Skip") {
        contents.skip_reason = trim(node.child_value());
      } else if (contents.failure.empty()) {
        contents.failure = failure_in(node);
      }
    }
  }

  [[nodiscard]] Reported read_estimates(pugi::xml_node benchmark) const {
    const pugi::xml_node mean = benchmark.child("mean");
    if (!mean) refuse(benchmark.offset_debug(), "a benchmark has no <mean>");
    Reported reported;
    const std::string_view text = mean.attribute("value").value();
    reported.mean = parse_number(text);
    if (!reported.mean) refuse(mean.offset_debug(), why_not_a_reported_number(text));
    if (*reported.mean < 0) refuse(mean.offset_debug(), "the mean time is negative");
    // With --benchmark-no-analysis the deviation is a placeholder, whose confidence is 0.
    const pugi::xml_node deviation = benchmark.child("standardDeviation");
    if (parse_number(deviation.attribute("ci").value()) != 0.0) {
      reported.stddev = parse_number(deviation.attribute("value").value());
    }
    reported.scale(1e-6);
    return reported;
  }

  void read_test_case(pugi::xml_node test, const std::string& name) {
    Contents contents;
    gather(test, name, 1, contents);
    const bool passed = test.child("OverallResult").attribute("success").as_bool(true);
    const std::string failure = "the test case failed" + contents.failure;
    for (const auto& [path, benchmark] : contents.benchmarks) {
      const std::string row = figures_.new_row(path);
      if (const pugi::xml_node failed = benchmark.child("failed")) {
        const std::string cause = failed.attribute("message").value();
        figures_.add_failure(row, time_metric(), "the benchmark failed: " + console_only(cause));
      } else if (passed) {
        figures_.add(row, time_metric(), read_estimates(benchmark));
      } else {
        figures_.add_failure(row, time_metric(), failure);
      }
    }
    if (!contents.benchmarks.empty()) return;
    if (!passed) {
      figures_.add_failure(figures_.new_row(name), time_metric(), failure);
    } else if (contents.skip_reason) {
      figures_.add_skipped(figures_.new_row(name),
                           "the test case was skipped: " + console_only(*contents.skip_reason));
    } else if (!figures_.selection().only_case.empty()) {
      figures_.add_skipped(figures_.new_row(name), "the test case has no BENCHMARK");
    }
  }

  void read_test_cases(pugi::xml_node parent) {
    const std::string_view only_case = trim(figures_.selection().only_case);
    for (const pugi::xml_node test : parent.children("TestCase")) {
      const std::string name(trim(test.attribute("name").value()));
      if (name.empty()) refuse(test.offset_debug(), "a test case has no name");
      if (only_case.empty() || name == only_case) read_test_case(test, name);
    }
  }

  const ToolOutput& output_;
  std::size_t start_;
  FigureList& figures_;
};

}  // namespace

void read_catch2(const ToolOutput& output, FigureList& figures) {
  const std::string_view text = output.text();
  for (std::size_t start = 0; (start = text.find("<Catch", start)) != text.npos;) {
    const std::string_view head = text.substr(start + 1, 16);
    const std::string_view root = head.substr(0, head.find_first_of(" \t\n>"));
    if (root != "Catch" && root != "Catch2TestRun") {
      ++start;
      continue;
    }
    const std::string closing = fmt::format("</{}>", root);
    const std::size_t end = text.find(closing, start);
    if (end == text.npos) {
      fail_at(output.file(), output.last_line(), "the XML ends before {}; was it truncated?",
              closing);
    }
    Catch2Report(output, start, figures).read(text.substr(start, end + closing.size() - start));
    start = end;
  }
}

}  // namespace benchgate::formats
