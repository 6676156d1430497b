// Runs code that may crash in a copy of this process.
#pragma once

#include <cstddef>
#include <functional>
#include <string>
#include <string_view>
#include <vector>

#include "model/unit.h"
#include "os/descriptor.h"

namespace benchgate::os {

/// The child's way of telling its parent things. What it has told survives its crash.
class ParentLink {
 public:
  ParentLink(const Descriptor& messages, volatile std::size_t& progress)
      : messages_(messages), progress_(progress) {}

  void send(std::string_view message) const;
  /// A word of shared memory: setting it costs one store.
  [[nodiscard]] volatile std::size_t& progress() const { return progress_; }
  /// Ends the child there and then, with no destructor run.
  [[noreturn]] void leave() const;

 private:
  const Descriptor& messages_;
  volatile std::size_t& progress_;
};

struct ChildReport {
  std::vector<std::string> messages;
  std::size_t progress = 0;
  /// As `describe_end` words it.
  std::string ending;
  bool timed_out = false;
  double peak_kib = 0;
};

/// The child's standard output goes to standard error, and it dies with its parent.
ChildReport run_in_child(const std::function<void(const ParentLink&)>& work, Milliseconds timeout);

/// The CPU time of all this process's threads.
Milliseconds process_cpu_time();

}  // namespace benchgate::os
