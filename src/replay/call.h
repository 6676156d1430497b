// A call of a C function, and the values that it takes and gives.
#pragma once

#include <ffi.h>

#include <cstddef>
#include <memory>
#include <optional>
#include <string>
#include <vector>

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

/// A function bound to its values, by the convention that benchgate/replay.h describes.
class PreparedCall {
 public:
  /// `event` is the call's position in its trace.
  PreparedCall(std::size_t event, void* function, std::vector<SharedValue> arguments,
               const std::vector<SharedValue>& results);
  // libffi holds pointers into the vectors, which a move keeps and a copy would not.
  PreparedCall(PreparedCall&&) = default;
  PreparedCall& operator=(PreparedCall&&) = default;

  void run() { ffi_call(&interface_, function_, returned_, addresses_.data()); }
  [[nodiscard]] std::size_t event() const { return event_; }

 private:
  void pass_pointer(void* pointer);

  std::size_t event_;
  ffi_cif interface_{};
  void (*function_)();
  void* returned_ = nullptr;
  std::vector<void*> addresses_;
  std::vector<ffi_type*> types_;
  std::vector<void*> pointers_;
  std::vector<SharedValue> values_;
};

}  // namespace benchgate::replay
