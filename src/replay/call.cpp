#include "replay/call.h"

#include <algorithm>
#include <bit>
#include <cmath>
#include <cstring>
#include <new>
#include <utility>

#include "model/error.h"

namespace benchgate::replay {
namespace {

constexpr std::align_val_t buffer_alignment{64};
constexpr int unwritten_byte = 0x7B;

/// libffi returns a narrow integer as a whole register.
std::size_t offset_in_register(const ValueType& type) {
  const bool widened = !type.is_buffer && type.element != nullptr && !type.element->is_float() &&
                       type.bytes() < sizeof(ffi_arg);
  return widened && std::endian::native == std::endian::big ? sizeof(ffi_arg) - type.bytes() : 0;
}

/// The size against which an element near zero is judged, since cancellation leaves it with the
/// rounding errors of the large ones.
double scale_of_floats(const Value& value) {
  const ElementType& element = *value.type().element;
  double largest = 0;
  for (std::size_t at = 0, end = value.type().bytes(); at < end; at += element.size) {
    const double number = std::abs(element.read(value.data() + at));
    if (std::isfinite(number)) largest = std::max(largest, number);
  }
  return largest == 0 ? 1 : largest;
}

bool floats_agree(double actual, double wanted, double tolerance, double scale) {
  if (!std::isfinite(wanted)) return std::isnan(wanted) ? std::isnan(actual) : actual == wanted;
  return std::abs(actual - wanted) <= tolerance * std::max(std::abs(wanted), scale / 100);
}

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

void Value::Release::operator()(char* storage) const {
  ::operator delete(storage, buffer_alignment);
}

Value::Value(ValueType type) : type_(std::move(type)), view_(describe_type(type_)) {
  const std::size_t size = std::max(type_.bytes(), sizeof(std::max_align_t));
  storage_.reset(static_cast<char*>(::operator new(size, buffer_alignment)));
  std::memset(storage_.get(), unwritten_byte, size);
  view_.data = storage_.get() + offset_in_register(type_);
}

Value::Value(const Literal& literal) : Value(literal.type) { literal.fill(data()); }

Value::Value(const Value& other) : Value(other.type_) {
  std::memcpy(data(), other.data(), type_.bytes());
}

std::string Value::show() const {
  constexpr std::size_t shown = 16;
  if (type_.element == nullptr) return type_.name();
  std::string text = type_.is_buffer ? type_.name() : std::string(type_.element->name);
  for (std::size_t i = 0; i < std::min(type_.count(), shown); ++i) {
    text += (i == 0 ? '=' : ' ') + type_.element->show(data() + i * type_.element->size);
  }
  return text += type_.count() > shown ? " ..." : "";
}

std::optional<std::string> Value::difference_from(const Literal& expected,
                                                  std::optional<double> tolerance) const {
  if (type_ != expected.type) {
    return fmt::format("it is {}, not {}", type_.name(), expected.type.name());
  }
  if (!expected.has_contents()) return std::nullopt;
  const Value wanted(expected);
  const ElementType& element = *type_.element;
  const double scale = element.is_float() ? scale_of_floats(wanted) : 0;
  std::size_t wrong = 0;
  std::string first;
  for (std::size_t i = 0, count = type_.count(); i < count; ++i) {
    const char* const is = data() + i * element.size;
    const char* const should = wanted.data() + i * element.size;
    const bool agrees = element.is_float()
                            ? floats_agree(element.read(is), element.read(should),
                                           tolerance.value_or(element.tolerance), scale)
                            : std::memcmp(is, should, element.size) == 0;
    if (agrees || ++wrong > 1) continue;
    first = fmt::format("{} is {}, not {}", type_.is_buffer ? fmt::format("element {}", i) : "it",
                        element.show(is), element.show(should));
  }
  if (wrong == 0) return std::nullopt;
  return type_.is_buffer ? fmt::format("{} ({} of {} differ)", first, wrong, type_.count()) : first;
}

benchgate_buffer describe_type(const ValueType& type) {
  benchgate_buffer description{
      .count = static_cast<std::int64_t>(type.count()),
      .element_type = type.element == nullptr ? BENCHGATE_NULL : type.element->code,
      .rank = type.is_buffer ? static_cast<std::int32_t>(type.shape.size()) : BENCHGATE_VALUE};
  std::ranges::copy(type.shape, description.shape);
  return description;
}

ValueType described_type(const benchgate_buffer& description) {
  const ElementType* const element = ElementType::with_code(description.element_type);
  if (element == nullptr) fail("{} is not an element_type", description.element_type);
  if (description.rank == BENCHGATE_VALUE) return ValueType::scalar(*element);
  if (description.rank < 0 || description.rank > BENCHGATE_MAX_RANK) {
    fail("{} is not a rank from 0 to {}", description.rank, BENCHGATE_MAX_RANK);
  }
  return ValueType::buffer(*element, {description.shape, description.shape + description.rank});
}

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
