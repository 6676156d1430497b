// How much of the machine this process may use.
#pragma once

#include <functional>
#include <optional>
#include <string>
#include <string_view>

namespace benchgate::os {

/// The CPUs that its affinity and its control groups allow; at least one.
int usable_cpus();

/// Keeps this process, and the children that it starts meanwhile, on its present core. The
/// scheduler has just chosen that core, so it is the best guess at a free one.
class CorePin {
 public:
  CorePin();
  CorePin(const CorePin&) = delete;
  ~CorePin() { release_(); }

 private:
  std::function<void()> release_;
};

/// The tightest quota, in CPUs, of the groups in `membership` and of those above them.
/// `membership` is the text of /proc/self/cgroup, and `mount` is where the groups are.
std::optional<double> cpu_quota(std::string_view membership, const std::string& mount);

}  // namespace benchgate::os
