#include "run/time_account.h"

#include <algorithm>
#include <numeric>
#include <sstream>
#include <utility>

namespace benchgate::run {
namespace {

long benchmark_tests_in(const Context& context) {
  long tests = 0;
  for (const Project::Suite& suite : context.project.suites) {
    if (context.passes_over(suite.name)) continue;
    for (const IndexEntry& entry : context.project.index(suite.name))
      tests += std::max<long>(std::ssize(context.project.cases(entry.id)), 1);
  }
  const int shards = context.settings.shard.value_or(Shard()).count;
  return (tests + shards - 1) / shards;
}

}  // namespace

TimeAccount::TimeAccount(const Context& context)
    : context_(context), start_(context.executor.now()) {}

void TimeAccount::take_share_of_budget() {
  const std::optional<Milliseconds>& budget = context_.settings.budget;
  if (!budget || context_.settings.mode == Mode::save) return;
  double spent_ms = 0;
  std::istringstream(os::try_read(context_.folder.file("budget")).value_or("")) >> spent_ms >>
      shares_taken_;
  spent_by_others_ = Milliseconds(spent_ms);
  const long to_share = std::max(benchmark_tests_in(context_) - shares_taken_++, 1L);
  context_.executor.time.end_of_budget =
      start_ + (*budget - spent_by_others_) / static_cast<double>(to_share);
}

TimeSpent TimeAccount::close() {
  const Milliseconds whole = context_.executor.now() - start_;
  if (shares_taken_ > 0) {
    os::write_file(context_.folder.file("budget"),
                   fmt::format("{} {}", (spent_by_others_ + whole).count(), shares_taken_));
  }
  TimeSpent spent = std::exchange(context_.executor.time.spent, {});
  spent[measuring] = whole - std::reduce(spent.begin(), spent.end());
  return spent;
}

}  // namespace benchgate::run
