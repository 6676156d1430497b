#pragma once

#include <ffi.h>

#include <cstddef>
#include <vector>

#include "replay/value.h"

namespace benchgate::replay {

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
