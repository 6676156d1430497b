#include "measure/invocation.h"

#include <fmt/format.h>

#include <algorithm>

#include "model/console_only.h"
#include "model/text.h"
#include "os/system.h"

namespace benchgate::measure {
namespace {

// A match is always found if it spans no more than half of this.
constexpr std::size_t verify_window_bytes = std::size_t{1} << 20;

}  // namespace

void run_or_fail(const Command& command, Executor& executor) {
  const os::Outcome outcome = executor.run({command});
  if (!outcome.succeeded()) throw RunFailed(command, outcome);
}

Invocation::Invocation(const Source& source, const Command& command, long reps,
                       os::RunOptions options, Executor& executor)
    : executor_(executor), job_{with_reps(command, reps), std::move(options)} {
  if (!source.prepare.empty()) {
    try {
      run_or_fail(with_reps(source.prepare, reps), executor);
    } catch (const RunFailed& failure) {
      fail("PREPARE {}", failure.what());
    }
  }
  if (source.verify.empty()) return;
  expected_.emplace(source.verify);
  watch(job_.options.on_stdout, windows_[0]);
  watch(job_.options.on_stderr, windows_[1]);
}

void Invocation::watch(os::ChunkSink& sink, std::string& window) {
  sink = [this, &window, decoder = TextDecoder(),
          next = std::move(sink)](std::string_view chunk) mutable {
    if (next) next(chunk);
    if (verified_ || window.append(decoder.feed(chunk)).size() < verify_window_bytes) return;
    cut_ = true;
    // Whole lines where there are any, so that `^` and `$` don't match at a cut.
    const std::size_t last_break = window.rfind('\n');
    const std::size_t middle = window.size() / 2;
    search(last_break == std::string::npos || last_break < middle ? window
                                                                  : window.substr(0, last_break));
    const std::size_t next_break = window.find('\n', middle);
    window.erase(0, next_break == std::string::npos ? middle : next_break + 1);
  };
}

void Invocation::search(const std::string& window) {
  verified_ = verified_ || expected_->search(strip_colour(decode_text(window)));
}

void Invocation::check(const os::Outcome& outcome) {
  if (!outcome.succeeded()) throw RunFailed(job_.command, outcome);
  if (!expected_) return;
  search(windows_[0]);
  if (!windows_[1].empty()) search(windows_[1]);
  if (verified_) return;
  const std::string_view output = trim(windows_[trim(windows_[0]).empty() ? 1 : 0]);
  fail("`{}` printed nothing that matches VERIFY '{}'{}\n{}{}", shown_command(job_.command.words),
       expected_->source(),
       cut_ ? fmt::format(", within the limit of {} KiB for one match", verify_window_bytes >> 11)
            : "",
       output.empty() ? "it printed nothing at all" : "its last words:\n",
       console_only(output.substr(output.size() - std::min<std::size_t>(output.size(), 400))));
}

os::Outcome Invocation::run() {
  os::Outcome outcome = executor_.run(job_);
  check(outcome);
  return outcome;
}

Command with_fixed_environment(Command command) {
  // Each is always set, since the loader spends instructions on every variable.
  constexpr std::pair<const char*, const char*> places[] = {
      {"PATH", "/usr/local/bin:/usr/bin:/bin"},
      {"LD_LIBRARY_PATH", ""},
      {"HOME", "/"},
      {"TMPDIR", "/tmp"}};
  std::vector<std::string> entries = os::environment_names();
  for (const auto& [name, usual] : places) {
    entries.push_back(fmt::format("{}={}", name, os::environment(name).value_or(usual)));
  }
  command.environment.insert(command.environment.begin(), entries.begin(), entries.end());
  return command;
}

os::Job in_fixed_surroundings(os::Job job) {
  job.command = with_fixed_environment(std::move(job.command));
  // Google Benchmark starts itself a second time unless it finds its addresses fixed.
  job.options.draw = os::Draw();
  return job;
}

}  // namespace benchgate::measure
