#pragma once

#include "measure/executor.h"
#include "model/spec.h"
#include "run/run_folder.h"
#include "run/run_settings.h"

namespace benchgate::run {

/// What every test of a run works with.
struct Context {
  const Project& project;
  const RunFolder& folder;
  const RunSettings& settings;
  measure::Executor& executor;

  [[nodiscard]] Origin origin_of(const SuiteSpec& suite) const {
    return {os::machine_description(), project.config, suite.compiler};
  }
};

}  // namespace benchgate::run
