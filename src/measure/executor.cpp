#include "measure/executor.h"

namespace benchgate::measure {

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
