// The speed of this host, which tells a slower host from a slower program.
#pragma once

#include "measure/executor.h"
#include "model/results.h"

namespace benchgate::measure {

/// Times four fixed jobs on this host, in under half a second. Baselines keep the result, so a job
/// must never change under its name.
Yardstick time_yardstick(Executor& executor);

/// Each step needs the last one's result, so neither a compiler nor a processor can shorten it.
void compute(int steps);

}  // namespace benchgate::measure
