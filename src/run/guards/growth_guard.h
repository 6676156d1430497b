// A guard with SIZES and GROWTH.
#pragma once

#include "measure/executor.h"
#include "model/results.h"
#include "model/spec.h"

namespace benchgate::run {

GuardResult check_growth(const GrowthSpec& growth, measure::Executor& executor);

}  // namespace benchgate::run
