#include "measure/executor.h"

#include <fmt/format.h>

#include <algorithm>
#include <utility>

#include "judge/loop.h"

namespace benchgate::measure {
namespace {

constexpr Milliseconds time_between_reminders{300};
constexpr Milliseconds no_limit = std::chrono::hours(24 * 365);

bool is_fixture(const os::Job& job) { return !job.options.service_log.empty(); }

}  // namespace

Timekeeper::Limit::Limit(Timekeeper& keeper, std::optional<Milliseconds> max_time)
    : keeper_(keeper), earlier_(keeper.max_time_) {
  keeper.max_time_ = max_time.value_or(earlier_.value_or(no_limit));
}

Timekeeper::Limit::~Limit() { keeper_.max_time_ = earlier_; }

void Timekeeper::begin(std::string subject, std::size_t more) {
  subject_ = std::move(subject);
  began_ = os::monotonic_time();
  if (end_of_budget)
    end_of_share_ = began_ + (*end_of_budget - began_) / static_cast<double>(more + 1);
  longest_runs_.clear();
  if (on_reminder && !subject_.empty()) on_reminder(with_subject("measuring"));
}

Milliseconds Timekeeper::time_left() const {
  return max_time_ ? std::min(began_ + *max_time_, end_of_share_) - os::monotonic_time() : no_limit;
}

void Timekeeper::admit(std::span<os::Job> jobs) const {
  // A program that has not run yet may be a wrapper of one that has, so it is expected to take as
  // long as the slowest.
  Milliseconds of_any{0};
  for (const auto& [name, time] : longest_runs_) of_any = std::max(of_any, time);
  Milliseconds expected{0};
  for (os::Job& job : jobs) {
    if (is_fixture(job)) return;
    const auto known = longest_runs_.find(os::file_name(job.command.words.at(0)));
    expected += known == longest_runs_.end() ? of_any : known->second;
    if (hang_after) job.command.timeout = std::min(job.command.timeout, *hang_after);
  }
  if (!max_time_ || expected < time_left()) return;
  throw judge::OutOfTrials{
      {end_of_share_ < began_ + *max_time_ ? Why::over_budget : Why::out_of_time}};
}

void Timekeeper::record(const os::Job& job, Milliseconds time) {
  if (is_fixture(job)) return;
  Milliseconds& longest = longest_runs_[os::file_name(job.command.words.at(0))];
  longest = std::max(longest, time);
  longest_run = std::max(longest_run, time);
}

bool Timekeeper::is_reminder_due() const {
  return os::monotonic_time() - last_told_ >=
         (on_reminder ? time_between_reminders : longest_silence);
}

void Timekeeper::remind(const std::string& activity, const std::string& found) {
  if (!is_reminder_due()) return;
  last_told_ = os::monotonic_time();
  const std::string line =
      fmt::format("{}, for {:.0f} s now{}{}", activity, (last_told_ - began_).count() / 1000,
                  found.empty() ? "" : ": ", found);
  on_reminder ? on_reminder(with_subject(line)) : tell(line);
}

void Timekeeper::tell(const std::string& activity) {
  if (!on_progress || std::exchange(last_activity_, activity) == activity) return;
  last_told_ = os::monotonic_time();
  on_progress(with_subject(activity));
}

std::string Timekeeper::with_subject(const std::string& activity) const {
  return subject_.empty() ? activity : subject_ + ": " + activity;
}

os::Outcome Executor::run(const os::Job& job) {
  os::Job admitted = with_draw(job);
  time.admit({&admitted, 1});
  os::Outcome outcome = os::run(admitted.command, admitted.options);
  time.record(job, outcome.wall);
  return outcome;
}

std::array<os::Outcome, 2> Executor::run_together(const std::array<os::Job, 2>& jobs,
                                                  os::Sharing sharing) {
  std::array admitted = {with_draw(jobs[0]), with_draw(jobs[1])};
  time.admit(admitted);
  const Milliseconds start = now();
  auto outcomes = os::run_together(admitted, sharing);
  for (const os::Job& job : jobs) time.record(job, (now() - start) / 2);
  return outcomes;
}

os::Job Executor::with_draw(os::Job job) const {
  if (!job.options.draw) job.options.draw = matched_draw;
  return job;
}

}  // namespace benchgate::measure
