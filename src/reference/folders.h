// Comparing and copying the files of the two sides.
#pragma once

#include "reference/paths.h"

namespace benchgate::reference {

/// Empty for anything but a file that can be read.
std::string content_hash(const Path& file);

bool have_same_bytes(const Path& first, const Path& second);

/// Where two files or folders differ. A folder that only one has is one place.
/// Build directories and repositories don't count.
std::vector<Twins> differing_places(const Path& first, const Path& second);

/// Copies a file or a folder, without the build directories and repositories in it.
void mirror_tree(const Path& original, const Path& path);

}  // namespace benchgate::reference
