#include <sched.h>
#include <unistd.h>

#include <algorithm>
#include <cmath>

#include "model/text.h"
#include "model/unit.h"
#include "os/cpus.h"
#include "os/file.h"

namespace benchgate::os {
namespace {

/// Version 2 keeps the quota and its period in one file, and version 1 in two.
std::optional<double> quota_of_group(const std::string& folder) {
  const auto text = [&](const char* name) { return try_read(folder + name).value_or(""); };
  const auto words =
      split_words(text("/cpu.max") + text("/cpu.cfs_quota_us") + text("/cpu.cfs_period_us"));
  if (words.size() != 2) return std::nullopt;
  const double quota = parse_number(words[0]).value_or(0);
  const double period = parse_number(words[1]).value_or(0);
  return quota > 0 && period > 0 ? std::optional(quota / period) : std::nullopt;
}

}  // namespace

std::optional<double> cpu_quota(std::string_view membership, const std::string& mount) {
  std::optional<double> tightest;
  for (const std::string_view line : split(membership, '\n')) {
    const auto fields = split(line, ':');
    if (fields.size() < 3) continue;
    const auto controllers = split(fields[1], ',');
    if (!fields[1].empty() && std::ranges::count(controllers, "cpu") == 0) continue;
    std::string folder = fields[1].empty() ? mount : mount + "/cpu";
    for (const std::string_view name : split(fields[2], '/')) {
      const auto quota = quota_of_group(folder.append("/").append(name));
      if (quota) tightest = std::min(*quota, tightest.value_or(*quota));
    }
  }
  return tightest;
}

CorePin::CorePin() {
  cpu_set_t previous;
  cpu_set_t one;
  CPU_ZERO(&one);
  CPU_SET(std::max(::sched_getcpu(), 0), &one);
  if (::sched_getaffinity(0, sizeof previous, &previous) != 0 ||
      ::sched_setaffinity(0, sizeof one, &one) != 0) {
    fail_with_errno("keep to", "one core");
  }
  release_ = [previous] { ::sched_setaffinity(0, sizeof previous, &previous); };
}

int usable_cpus() {
  cpu_set_t allowed;
  const auto cpus = static_cast<double>(::sched_getaffinity(0, sizeof allowed, &allowed) == 0
                                            ? CPU_COUNT(&allowed)
                                            : ::sysconf(_SC_NPROCESSORS_ONLN));
  const auto quota = cpu_quota(try_read("/proc/self/cgroup").value_or(""), "/sys/fs/cgroup");
  return std::max(1, static_cast<int>(std::ceil(std::min(cpus, quota.value_or(cpus)))));
}

}  // namespace benchgate::os
