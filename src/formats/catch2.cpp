// Catch2 v2 and v3: their XML, where test cases hold sections and either holds benchmarks, and the
// command lines that drive them.
#include <pugixml.hpp>

#include <algorithm>

#include "formats/harness.h"
#include "formats/readers.h"
#include "model/console_only.h"
#include "model/error.h"
#include "model/input_limits.h"
#include "model/text.h"
#include "model/unit.h"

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

/// Catch2 has no escape for these: `*` at an end is a wildcard, and "exclude:" negates.
/// A wildcard of our own beside them makes them literal.
bool needs_wildcard_before(std::string_view name) {
  return name.starts_with('*') || name.starts_with("exclude:");
}

std::string catch2_spec(std::string_view name) {
  // The quotes keep a leading '-' from reading as an option.
  return fmt::format("\"{}{}{}\"", needs_wildcard_before(name) ? "*" : "",
                     with_backslashes(name, "\\,[]\"~"), name.ends_with('*') ? "*" : "");
}

/// Whether `catch2_spec(name)` selects the test case `other`.
bool catch2_selects(std::string_view name, std::string_view other) {
  const std::string glob = (needs_wildcard_before(name) ? "*" : "") +
                           literal_glob(lowercase(name)) + (name.ends_with('*') ? "*" : "");
  return glob_matches(glob, lowercase(other));
}

Harness::Words catch2_v3_cases(std::string_view listing) {
  constexpr std::string_view closing = "</MatchingTests>";
  const std::size_t start = listing.find("<MatchingTests");
  const std::size_t end = listing.find(closing, start);
  if (end == listing.npos) return {};
  pugi::xml_document document;
  if (!document.load_buffer(&listing[start], end + closing.size() - start)) {
    fail("the program's list of test cases is not valid XML");
  }
  Harness::Words names;
  for (const pugi::xml_node test : document.document_element().children("TestCase")) {
    names.emplace_back(trim(test.child_value("Name")));
  }
  return names;
}

class Catch2Harness : public Harness {
 public:
  explicit Catch2Harness(std::string help) : Harness({.needs_help = true}, std::move(help)) {}

  [[nodiscard]] bool takes_flags() const override { return help_has("--list-tests"); }

  [[nodiscard]] Words reporting_to(Words command, const std::string& file) const override {
    choose_benchmarks(command);
    // Without this, v3 fails a run whose only test case was skipped.
    if (const std::string allow = "--allow-running-no-tests";
        help_has(allow) && std::ranges::count(command, allow) == 0) {
      command.push_back(allow);
    }
    return followed_by(std::move(command), {"--reporter", "xml", "--out", file});
  }

  [[nodiscard]] Words listing(Words command) const override {
    choose_benchmarks(command);
    if (is_v2()) return followed_by(std::move(command), {"--list-test-names-only"});
    return followed_by(std::move(command), {"--list-tests", "--reporter", "xml"});
  }

  /// Catch2 ignores letter case and can't escape a `*` at either end, so the other cases that would
  /// match are excluded by name.
  [[nodiscard]] Words only_case(Words command, const std::string& name,
                                const Words& all_cases) const override {
    // Behind a wrapper script, a word that looks like a test spec may be the wrapper's own.
    if (program_index(command)) {
      for (auto places = test_specs(command); !places.empty(); places.pop_back()) {
        command.erase(command.begin() + static_cast<std::ptrdiff_t>(places.back()));
      }
      drop_option(command, "--input-file", "-f");
    }
    command.push_back(catch2_spec(name));
    for (const std::string& other : all_cases) {
      if (catch2_selects(name, other) && !catch2_selects(other, name)) {
        command.push_back('~' + catch2_spec(other));
      }
    }
    return command;
  }

  /// Catch2 can't be told how long to run, so a short run is one of few samples.
  [[nodiscard]] Words short_run(Words command, Milliseconds) const override {
    drop_option(command, "--benchmark-samples");
    std::erase(command, "--benchmark-no-analysis");
    if (help_has("--benchmark-warmup-time")) {
      drop_option(command, "--benchmark-warmup-time");
      command.insert(command.end(), {"--benchmark-warmup-time", "5"});
    }
    return followed_by(std::move(command),
                       {"--benchmark-samples", "20", "--benchmark-no-analysis"});
  }

 private:
  [[nodiscard]] bool is_v2() const { return help_has("--list-test-names-only"); }

  [[nodiscard]] Words names_in(std::string_view listing,
                               std::string_view empty_listing) const override {
    if (!is_v2()) return catch2_v3_cases(listing);
    Words names = Harness::names_in(listing, empty_listing);
    for (std::string& name : names) {
      // It quotes a name that would read as a comment.
      if (name.starts_with("\"#") && name.ends_with('"')) name = name.substr(1, name.size() - 2);
    }
    return names;
  }

  /// Help has "-c, --section <section name>". That also covers options that a program adds itself.
  [[nodiscard]] bool takes_value(std::string_view option) const {
    for (const std::string_view line : split(help(), '\n')) {
      if (!line.starts_with("  -")) continue;
      const std::string_view usage = line.substr(2, line.find("  ", 2) - 2);
      const std::string names = replace_all(usage.substr(0, usage.find('<')), ",", " ");
      if (std::ranges::count(fields_of(names), option) == 0) continue;
      // A long option's <value> wraps to the next line.
      const std::size_t next_line = line.data() - help().data() + line.size();
      return usage.find('<') != usage.npos || help().compare(next_line, 4, "\n  <") == 0;
    }
    return false;
  }

  /// The word that Catch2 calls itself by in "usage:"; those before it are an emulator's or such.
  [[nodiscard]] std::optional<std::size_t> program_index(const Words& command) const {
    for (std::size_t at = 0; at < command.size(); ++at) {
      const std::string name = command[at].substr(command[at].rfind('/') + 1);
      if (help_has("usage:\n  " + name + " [")) return at;
    }
    return std::nullopt;
  }

  [[nodiscard]] std::vector<std::size_t> test_specs(const Words& command) const {
    std::vector<std::size_t> places;
    for (std::size_t at = program_index(command).value_or(0) + 1; at < command.size(); ++at) {
      if (!command[at].starts_with('-')) {
        places.push_back(at);
      } else if (takes_value(command[at])) {
        ++at;
      }
    }
    return places;
  }

  /// Catch2 refuses an option that comes twice. Only for options with a value.
  void drop_option(Words& command, std::string_view name, std::string_view letter = {}) const {
    for (std::size_t at = program_index(command).value_or(0) + 1; at < command.size();) {
      const std::string_view word = command[at];
      const std::string_view option = word.substr(0, word.find_first_of("=:"));
      if (option != name && (letter.empty() || option != letter)) {
        ++at;
        continue;
      }
      const bool value_follows = option == word && at + 1 < command.size();
      const auto first = command.begin() + static_cast<std::ptrdiff_t>(at);
      command.erase(first, first + (value_follows ? 2 : 1));
    }
  }

  /// Hidden `[!benchmark]` test cases run too, unless the command chooses test cases itself. The
  /// user's reporter gives way.
  void choose_benchmarks(Words& command) const {
    drop_option(command, "--reporter", "-r");
    drop_option(command, "--out", "-o");
    const auto reads_specs = [](const std::string& word) {
      return word == "-f" || word.starts_with("--input-file");
    };
    if (test_specs(command).empty() && std::ranges::none_of(command, reads_specs)) {
      command.emplace_back("~[.],[!benchmark]");
    }
    // The default order of v3 is random, and one benchmark can leave its mark on the next.
    const auto is_order = [](const std::string& word) { return word.starts_with("--order"); };
    if (std::ranges::none_of(command, is_order)) command.insert(command.end(), {"--order", "decl"});
  }
};

}  // namespace

std::unique_ptr<const Harness> catch2_harness(std::string help) {
  return std::make_unique<Catch2Harness>(std::move(help));
}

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
