// results.json, which docs/lookup/files.md describes.
#pragma once

#include <functional>
#include <string>
#include <string_view>

#include "formats/json_output.h"
#include "model/error.h"
#include "model/results.h"

namespace benchgate::results {

inline constexpr int results_version = 1;

/// Words a figure's note and reasons, as `report::explanation` does.
using Explain = std::function<std::string(const Figure&)>;

/// For the runner's private files: it keeps what is `console_only`, and doesn't word the reasons.
std::string format_results(const Results& results);
/// For publishing, piece by piece. Without `explain`, a "note" lacks the words for its reasons.
void write_results(const TextSink& sink, const Results& results, const Explain& explain);
/// The same, as a value within other JSON.
void write_results(formats::JsonOutput& out, const Results& results, const Explain& explain);

/// `file` names the text in errors. Unknown keys are passed over.
Results parse_results(std::string_view text, std::string_view file);

/// The member `causes` of a figure.
void put_causes(formats::JsonOutput& out, const std::vector<Cause>& causes);

}  // namespace benchgate::results
