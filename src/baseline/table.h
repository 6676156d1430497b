// The baseline table, which docs/lookup/files.md describes. A `-` cell gives no figure. A figure's
// `benchmark` is the recorded one, else its row; its `suite` is left empty.
#pragma once

#include <functional>
#include <string>
#include <string_view>
#include <vector>

#include "model/results.h"

namespace benchgate::baseline {

/// `text` is decoded already. `file` names it in errors. A later format throws NewerVersion.
Results parse_table(std::string_view text, std::string_view file);
Results load_table(const std::string& path);

/// What people wrote in the table, as comment lines: its comments, title and columns of remarks.
std::vector<std::string> table_remarks(std::string_view text, std::string_view file);

/// The figures of one benchmark, several times as fast; a damaged row anywhere is still an Error.
/// A row with no recorded owner counts when it starts with "benchmark/". A table that Benchgate
/// didn't write records no owners, so it is given whole. With a `row_prefix`, only the rows that
/// start with it are given.
Results load_table_rows(const std::string& path, std::string_view benchmark,
                        std::string_view row_prefix = "");

/// Leaves out `gone` figures, and any that `wanted` turns down. Two figures of one name are an
/// Error.
std::string format_table(const Results& results,
                         const std::function<bool(const Figure&)>& wanted = {});

}  // namespace benchgate::baseline
