#pragma once

#include <optional>
#include <string>
#include <vector>

#include "model/results.h"

namespace benchgate::run {

/// Writes results.json, junit.xml, report.md, report.html and one `<suite>.txt` for each suite into
/// `folder`, and appends report.md to the file that GITHUB_STEP_SUMMARY names.
///
/// With a `history` folder, report.html charts the runs stored under `names`, the first of them at
/// first sight; with no names, those of the names that have most runs. It may already hold this
/// run.
void write_reports(const Results& results, const std::string& folder,
                   const std::optional<std::string>& history = std::nullopt,
                   const std::vector<std::string>& names = {});

}  // namespace benchgate::run
