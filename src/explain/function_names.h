// The names by which the two versions' functions are matched and shown.
#pragma once

#include <string>
#include <string_view>

namespace benchgate::explain {

/// "ns::Parser::next" for a linker's symbol. It has no parameters, template arguments or suffix of
/// the compiler's, so a function keeps its name when a change gives it other ones.
std::string function_name(const std::string& symbol);

/// The name of the lambda for which a library's template was instantiated, or nothing. Such a
/// function may hold the lambda's code, as the one that starts a std::thread does.
std::string lambda_within(const std::string& symbol);

/// Whether such a name is one of the C++ library's, or of a harness's.
bool is_library_function(std::string_view name);

/// Whether the C library or the compiler's runtime has a function of that name.
bool is_runtime_function(std::string_view name);

}  // namespace benchgate::explain
