// results.json, which docs/files.md describes.
#pragma once

#include <string>
#include <string_view>

#include "model/error.h"
#include "model/results.h"

namespace benchgate::store {

inline constexpr int results_version = 1;

/// A stored file that a later release wrote. It is refused, and never changed or deleted.
class NewerVersion : public Error {
 public:
  using Error::Error;
};

std::string format_results(const Results& results);

/// `file` names the text in errors. Unknown keys are passed over.
Results parse_results(std::string_view text, std::string_view file);

}  // namespace benchgate::store
