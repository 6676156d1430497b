// One side's copy of a program that reports its own figures.
#pragma once

#include <map>
#include <optional>
#include <set>
#include <string>
#include <vector>

#include "formats/harness.h"
#include "measure/invocation.h"
#include "measure/sampler.h"
#include "os/file.h"

namespace benchgate::measure {

class ReportingProgram {
 public:
  /// Which of a case's two times stands for its time.
  enum class Clock { real, cpu };

  /// One run, from its PREPARE to its report. The caller runs the job.
  class Run {
   public:
    explicit Run(ReportingProgram& program, bool watch_activity = false);

    [[nodiscard]] const os::Job& job() const { return invocation_->job(); }
    Reading finish(os::Outcome outcome, Clock clock = Clock::real);

   private:
    Reading read_report(Clock clock);

    ReportingProgram& program_;
    Command command_;
    std::string file_;
    std::optional<os::TemporaryFolder> scratch_;
    std::string output_;
    std::string errors_;
    os::StaleFile stale_;
    std::optional<Invocation> invocation_;
  };

  ReportingProgram(Source source, Executor& executor, Pace pace);
  ReportingProgram(const ReportingProgram&) = delete;

  Reading sample();
  /// What the latest brief run of a case did, if its harness tells.
  [[nodiscard]] const std::optional<formats::CaseRun>& latest() const { return latest_; }
  [[nodiscard]] bool judges_counters() const { return judges_counters_; }
  /// From now on both run the same number of iterations, or else about as long as `other`.
  void share_iterations(ReportingProgram& other);

 private:
  struct Counter {
    double value = 0;
    double iterations = 0;
  };

  /// A harness's report doesn't say which counters are sums over the iterations. One short
  /// run, before any other, shows it by having fewer iterations.
  ReportingProgram& after_short_run();
  [[nodiscard]] std::optional<Counter> counter_in(const Figure& figure) const;
  /// Removes the value of each counter that is a sum over the iterations and would be judged.
  void withhold_sums(Reading& reading);

  [[nodiscard]] bool has_format(std::string_view name) const {
    return format_ != nullptr && format_->name == name;
  }
  [[nodiscard]] bool times_one_loop() const;
  std::vector<std::string> driven_words(const std::string& report_file);
  Reading parse(const std::string& text, const std::string& file, Clock clock);
  Reading read(const std::string& text, const std::string& file, Clock clock);

  Source source_;
  const SelfReported& report_;
  /// Null unless the source has a FORMAT.
  const ToolFormat* format_;
  Executor& executor_;
  bool brief_;
  bool judges_counters_;
  /// The length of a brief run. Short runs share more of the machine's drift than long ones, and
  /// give more pairs.
  Milliseconds length_{15};
  std::optional<long> iterations_;
  std::optional<formats::CaseRun> latest_;
  std::map<std::string, long> iterations_by_row_;
  /// Both by the figure's name.
  std::optional<std::map<std::string, Counter>> short_run_;
  std::set<std::string> sums_;
};

}  // namespace benchgate::measure
