// A suite that has never had a baseline is compared with the natural base.
#pragma once

#include "run/context.h"

namespace benchgate::run {

/// Fills in the settings' `new_suites`. The first test of a run asks git for them all.
void find_new_suites(const spec::Catalog& project, const results::RunFolder& folder,
                     RunSettings& settings);

/// From now on this build directory knows that the suite has had a baseline, committed or not.
void note_saved_baseline(const Project& project, const std::string& suite);

/// For the reports.
std::string note_on_new_suite(const std::string& suite, const std::string& reference);

}  // namespace benchgate::run
