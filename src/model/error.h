// The errors that a user sees, and the two ways to throw one.
#pragma once

#include <fmt/format.h>

#include <cstddef>
#include <stdexcept>
#include <string_view>

namespace benchgate {

/// A fault that the user can mend. Its text names the cause and, where there is one, the cure.
class Error : public std::runtime_error {
 public:
  using std::runtime_error::runtime_error;
};

/// A stored file that a later release wrote. It is refused, and never changed or deleted.
class NewerVersion : public Error {
 public:
  using Error::Error;
};

/// The reference failed, which says nothing against the candidate.
class ReferenceFailed : public Error {
 public:
  using Error::Error;
};

template <typename... Args>
[[noreturn, gnu::cold]] void fail(fmt::format_string<Args...> cause, Args&&... args) {
  throw Error(fmt::format(cause, std::forward<Args>(args)...));
}

/// Fails with "file:line: cause".
template <typename... Args>
[[noreturn, gnu::cold]] void fail_at(std::string_view file, std::size_t line,
                                     fmt::format_string<Args...> cause, Args&&... args) {
  fail("{}:{}: {}", file, line, fmt::format(cause, std::forward<Args>(args)...));
}

}  // namespace benchgate
