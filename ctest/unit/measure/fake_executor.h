#pragma once

#include <functional>
#include <random>

#include "measure/executor.h"
#include "model/source.h"

namespace benchgate::run {

/// Programs that only exist as functions, on a clock that only they advance.
class FakeExecutor : public measure::Executor {
 public:
  /// Gets the command's words, and whether another program shares the machine.
  using Program = std::function<os::Outcome(const std::vector<std::string>& words, bool together)>;

  explicit FakeExecutor(Program program) : program_(std::move(program)) {}

  os::Outcome run(const os::Job& job) override { return start(job, false); }
  std::array<os::Outcome, 2> run_together(const std::array<os::Job, 2>& jobs,
                                          os::Sharing /*sharing*/) override {
    return {start(jobs[0], true), start(jobs[1], true)};
  }
  os::Capabilities capabilities() override { return can; }
  Milliseconds now() override { return clock; }
  bool toss_coin() override { return coin_() % 2 == 0; }

  os::Capabilities can = {.pin_to_core = true, .watch_threads = true};
  Milliseconds clock{0};
  std::vector<std::vector<std::string>> runs;

 private:
  os::Outcome start(const os::Job& job, bool together) {
    runs.push_back(job.command.words);
    os::Outcome outcome = program_(job.command.words, together);
    clock += outcome.wall;
    // A fake program has no other place for what it prints.
    if (outcome.succeeded() && job.options.on_stdout) job.options.on_stdout(outcome.stderr_tail);
    return outcome;
  }

  Program program_;
  std::mt19937 coin_{7};
};

/// A single thread that never waits.
inline os::Outcome busy_for(double milliseconds) {
  return {.wall = Milliseconds(milliseconds),
          .cpu = Milliseconds(milliseconds),
          .waits = 1,
          .page_faults = 100,
          .activity = {.samples = 100}};
}

inline os::Outcome printing(std::string text) {
  os::Outcome outcome = busy_for(1);
  outcome.stderr_tail = std::move(text);
  return outcome;
}

/// A program that prints one number in this unit, as the figure b/value.
inline Source reporting(const std::string& program, const std::string& unit) {
  return {.kind = SelfReported{LinePattern{"(?<value>[0-9.]+)"}},
          .benchmark = "b",
          .command = {{program}},
          .columns = {{.name = "value", .unit = unit}}};
}

inline Source go_benchmark(const std::string& program) {
  return {.kind = SelfReported{ToolFormat{"go"}}, .benchmark = "b", .command = {{program}}};
}

inline Source timed(std::vector<std::string> words) {
  return {.kind = Measured{{"wall"}}, .benchmark = "b", .command = {std::move(words)}};
}

/// One version of a program.
using Side = std::function<os::Outcome(bool together)>;

inline Side steady(double milliseconds) {
  return [=](bool) { return busy_for(milliseconds); };
}

inline FakeExecutor versions(const Side& old_one, const Side& new_one) {
  return FakeExecutor([=](const auto& words, bool together) {
    return (words[0] == "old" ? old_one : new_one)(together);
  });
}

}  // namespace benchgate::run
