// Saving: which figures a baseline holds afterwards, and how it reaches the disk.
#pragma once

#include <functional>
#include <optional>
#include <string>

#include "judge/solo_rule.h"
#include "model/results.h"

namespace benchgate::baseline {

/// The figures of `run`, and those of `stored` that `run` doesn't replace and `keep` accepts. It is
/// an Error to mix times from two machines or configurations, or to take an `error`.
Results updated_baseline(const Results& stored, const Results& run,
                         const judge::FigurePredicate& keep);

/// Gives the updated baseline for the stored one, which is empty where there is no file yet. Giving
/// nothing leaves the file as it is.
using TableUpdate = std::function<std::optional<Results>(const Results& stored)>;

/// Loads, updates and saves the file, while every other update of it waits.
void update_table(const std::string& path, const TableUpdate& update);

/// Replaces the file at once and durably, through a link if it is one. Its mode and the comment
/// lines that people wrote stay. A file of a later format is refused. It waits for any update.
void save_table(const std::string& path, const Results& results);

}  // namespace benchgate::baseline
