// Compares programs and libraries by what the system loads of them.
#pragma once

#include <string>

namespace benchgate::os {

/// Whether two linked files load the same code and data, whatever their debug information.
bool load_alike(const std::string& first, const std::string& second);

/// All that the system loads of a linked file, but for what its debug information changes. Empty
/// for any other file.
std::string loaded_bytes(const std::string& path);

}  // namespace benchgate::os
