#pragma once

#include <memory>
#include <optional>
#include <string>

#include "replay/literal.h"

namespace benchgate::replay {

/// A value in memory. Prepared calls point into it, so it never moves.
class Value {
 public:
  /// Filled with a pattern that no trace is likely to expect, so that a result which was never
  /// written doesn't pass for zeros.
  explicit Value(ValueType type);
  explicit Value(const Literal& literal);
  Value(const Value& other);
  Value& operator=(const Value&) = delete;

  [[nodiscard]] const ValueType& type() const { return type_; }
  [[nodiscard]] char* data() const { return static_cast<char*>(view_.data); }
  /// What a module sees.
  benchgate_buffer& view() { return view_; }
  /// Where libffi is to put it when a function returns it.
  [[nodiscard]] void* return_address() const { return storage_.get(); }

  /// "4xf32=1 2 3 4", cut short when it is long.
  [[nodiscard]] std::string show() const;
  /// How it differs from the literal, or nothing. One without contents only gives the type.
  [[nodiscard]] std::optional<std::string> difference_from(const Literal& expected,
                                                           std::optional<double> tolerance) const;

 private:
  struct Release {
    void operator()(char* storage) const;
  };

  ValueType type_;
  std::unique_ptr<char, Release> storage_;
  benchgate_buffer view_{};
};

using SharedValue = std::shared_ptr<Value>;

/// A type as a module's `<name>_results` function sees it, and back.
benchgate_buffer describe_type(const ValueType& type);
ValueType described_type(const benchgate_buffer& description);

}  // namespace benchgate::replay
