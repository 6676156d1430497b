#pragma once

#include <functional>
#include <random>

#include "measure/executor.h"
#include "model/source.h"

namespace benchgate::measure {

/// Programs that only exist as functions, on a clock that only they advance.
class FakeExecutor : public Executor {
 public:
  /// Gets the command's words, and whether another program shares the machine.
  using Program = std::function<os::Outcome(const std::vector<std::string>& words, bool together)>;

  explicit FakeExecutor(Program program) : program_(std::move(program)) {}

  os::Outcome run(const os::Job& job) override { return start(job, false); }
  std::array<os::Outcome, 2> run_together(const std::array<os::Job, 2>& jobs,
                                          os::Sharing /*sharing*/) override {
    return {start(jobs[0], true), start(jobs[1], true)};
  }
  Milliseconds now() override { return clock; }
  bool toss_coin() override { return coin_() % 2 == 0; }

  Milliseconds clock{0};
  std::vector<std::vector<std::string>> runs;

 private:
  os::Outcome start(const os::Job& job, bool together) {
    runs.push_back(job.command.words);
    os::Outcome outcome = program_(job.command.words, together);
    clock += outcome.wall;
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

inline Source timed(std::vector<std::string> words) {
  return {.benchmark = "b", .command = {std::move(words)}, .measures = {Measure::wall}};
}

}  // namespace benchgate::measure
