#include "cli/output.h"

#include <fmt/format.h>

#include <cstdio>

#include "measure/executor.h"
#include "model/console_only.h"
#include "model/text.h"
#include "os/descriptor.h"
#include "os/system.h"
#include "report/console.h"
#include "report/log_commands.h"
#include "report/reasons.h"
#include "results/results_json.h"

namespace benchgate::cli {

void print(std::string_view text) {
  print_verbatim(report::without_log_commands(for_console(text)));
}

void print_json(std::string_view json) { print_verbatim(report::json_without_log_commands(json)); }

void print_verbatim(std::string_view text) {
  if (std::fwrite(text.data(), 1, text.size(), stdout) != text.size() || std::fflush(stdout) != 0) {
    os::fail_with_errno("write", "standard output");
  }
}

void print_error(std::string_view text) {
  std::fputs(report::without_log_commands(printable(for_console(text))).c_str(), stderr);
}

void warn(const std::vector<std::string>& warnings) {
  for (const std::string& warning : warnings) print_error("benchgate: warning: " + warning + '\n');
}

bool colour_wanted() {
  return os::is_terminal(stdout) && !os::environment("NO_COLOR") &&
         os::environment("TERM") != "dumb";
}

ProgressLine::ProgressLine()
    : is_live_(os::is_terminal(stderr) && os::environment("TERM") != "dumb"),
      last_line_(os::monotonic_time()) {}

void ProgressLine::show_step(std::string_view text) {
  if (is_live_) return draw(text);
  last_line_ = os::monotonic_time();
  print_error(fmt::format("progress: {}\n", text));
}

void ProgressLine::remind(std::string_view text) {
  os::monotonic_time() - last_line_ >= measure::longest_silence ? show_step(text) : draw(text);
}

void ProgressLine::draw(std::string_view text) const {
  // Wrapping is off meanwhile, since a wrapped line could not be wiped.
  if (is_live_) std::fprintf(stderr, "\r\x1B[K\x1B[?7l%s\x1B[?7h", printable(text).c_str());
}

int print_results(const Results& results, bool json) {
  if (json) {
    results::write_results(print_json, results, report::explanation);
    // The JSON lacks what is for the console only, which an error needs.
    if (results.exit_status() == 2) print_error(report::console_verdicts(results));
  } else {
    print(report::console_table(results, {colour_wanted()}));
  }
  return results.exit_status();
}

}  // namespace benchgate::cli
