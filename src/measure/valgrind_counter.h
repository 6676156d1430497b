// Counts the instructions of a command under valgrind, each once across fork and exec.
#pragma once

#include "measure/executor.h"
#include "model/source.h"

namespace benchgate::measure {

class ValgrindCounter {
 public:
  /// One checked run, with its `instructions`. A count that would not be whole is an Error.
  os::Outcome run(const Source& source, long reps, Executor& executor);

 private:
  /// Cachegrind forgets a process's work at exec and repeats it at fork. Callgrind can write its
  /// count out before either, but is about three times slower, so it only serves where it must.
  bool needs_callgrind_ = false;
};

}  // namespace benchgate::measure
