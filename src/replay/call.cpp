#include "replay/call.h"

#include <utility>

#include "model/error.h"

namespace benchgate::replay {
namespace {

/// Null for what is passed as a pointer.
ffi_type* by_value_type(const ValueType& type) {
  if (type.is_buffer || type.element == nullptr) return nullptr;
  if (type.element->is_float()) return type.bytes() == 4 ? &ffi_type_float : &ffi_type_double;
  ffi_type* const integers[] = {&ffi_type_sint8,  &ffi_type_sint16, &ffi_type_sint32,
                                &ffi_type_sint64, &ffi_type_uint8,  &ffi_type_uint16,
                                &ffi_type_uint32, &ffi_type_uint64};
  return integers[type.element->code - BENCHGATE_I8];
}

void* pointer_to(Value& value) {
  if (value.type().element == nullptr) return nullptr;
  return value.type().is_buffer ? static_cast<void*>(&value.view()) : value.data();
}

}  // namespace

PreparedCall::PreparedCall(std::size_t event, void* function, std::vector<SharedValue> arguments,
                           const std::vector<SharedValue>& results)
    : event_(event),
      function_(reinterpret_cast<void (*)()>(function)),
      values_(std::move(arguments)) {
  pointers_.reserve(values_.size() + results.size());
  for (const SharedValue& argument : values_) {
    if (ffi_type* const type = by_value_type(argument->type())) {
      types_.push_back(type);
      addresses_.push_back(argument->data());
    } else {
      pass_pointer(pointer_to(*argument));
    }
  }
  ffi_type* const returns = results.empty() ? nullptr : by_value_type(results[0]->type());
  if (returns != nullptr) returned_ = results[0]->return_address();
  for (std::size_t i = returns == nullptr ? 0 : 1; i < results.size(); ++i) {
    pass_pointer(pointer_to(*results[i]));
  }
  values_.insert(values_.end(), results.begin(), results.end());
  if (ffi_prep_cif(&interface_, FFI_DEFAULT_ABI, types_.size(),
                   returns == nullptr ? &ffi_type_void : returns, types_.data()) != FFI_OK) {
    fail("libffi can't make a call with these types");
  }
}

void PreparedCall::pass_pointer(void* pointer) {
  types_.push_back(&ffi_type_pointer);
  addresses_.push_back(static_cast<void*>(&pointers_.emplace_back(pointer)));
}

}  // namespace benchgate::replay
