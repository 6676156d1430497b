// Every run of a program passes the Executor, which tests replace, and its Timekeeper.
#pragma once

#include <array>
#include <functional>
#include <map>
#include <optional>
#include <span>
#include <string>

#include "model/figure.h"
#include "model/time_spent.h"
#include "os/process.h"
#include "os/system.h"

namespace benchgate::measure {

/// Where no line can be redrawn, progress is told this often.
inline constexpr Milliseconds longest_silence{5000};

class Timekeeper {
 public:
  /// While one of these lives, no run starts that would end after the budget, or after `max_time`
  /// from the latest `begin`. SETUP and TEARDOWN always start.
  class Limit {
   public:
    Limit(Timekeeper& keeper, std::optional<Milliseconds> max_time);
    Limit(const Limit&) = delete;
    ~Limit();

   private:
    Timekeeper& keeper_;
    std::optional<Milliseconds> earlier_;
  };

  /// Gets a line for the user. Without this, nothing is told.
  std::function<void(const std::string&)> on_progress;
  /// If given, it gets the reminders in place of `on_progress`, several times a second.
  std::function<void(const std::string&)> on_reminder;
  /// If given, it gets what is known of figures while their test goes on.
  std::function<void(const std::vector<Figure>&)> on_figures;
  TimeSpent spent{};
  /// When this test's part of BENCHGATE_BUDGET is used up.
  std::optional<Milliseconds> end_of_budget;
  /// A run that takes longer is taken to hang, whatever its own TIMEOUT.
  std::optional<Milliseconds> hang_after;
  Milliseconds longest_run{0};

  /// Starts on a benchmark or a case. It shares what is left of the budget with `more` to come.
  void begin(std::string subject, std::size_t more = 0);
  [[nodiscard]] Milliseconds time_left() const;

  /// Throws OutOfTrials if these jobs, one after the other, would not end in time.
  void admit(std::span<os::Job> jobs) const;
  void record(const os::Job& job, Milliseconds time);

  /// Whether so long has passed in silence that `remind` would speak.
  [[nodiscard]] bool is_reminder_due() const;
  /// Tells what is going on, if that is due, and what has been `found` so far.
  void remind(const std::string& activity, const std::string& found = "");
  void tell(const std::string& activity);

 private:
  [[nodiscard]] std::string with_subject(const std::string& activity) const;

  std::string subject_;
  Milliseconds began_ = os::monotonic_time();
  Milliseconds last_told_ = began_;
  std::string last_activity_;
  Milliseconds end_of_share_ = Milliseconds::max();
  /// Set while a Limit lives.
  std::optional<Milliseconds> max_time_;
  /// Since `begin`, by the name of the program.
  std::map<std::string, Milliseconds> longest_runs_;
};

/// Runs programs and tells the time. Tests put one in its place that has no real clock.
class Executor {
 public:
  virtual ~Executor() = default;

  /// Both throw OutOfTrials if `time` has none left for the run.
  virtual os::Outcome run(const os::Job& job);
  virtual std::array<os::Outcome, 2> run_together(const std::array<os::Job, 2>& jobs,
                                                  os::Sharing sharing);
  virtual os::Capabilities capabilities() { return os::capabilities(); }
  virtual Milliseconds now() { return os::monotonic_time(); }
  virtual bool toss_coin() { return os::random_seed() % 2 == 0; }

  /// While it is set, every job with no draw of its own makes this one.
  std::optional<os::Draw> matched_draw;
  Timekeeper time;

 private:
  [[nodiscard]] os::Job with_draw(os::Job job) const;
};

}  // namespace benchgate::measure
