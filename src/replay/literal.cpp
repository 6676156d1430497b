#include "replay/literal.h"

#include <algorithm>
#include <bit>
#include <charconv>
#include <cmath>
#include <cstring>
#include <limits>

#include "model/error.h"
#include "model/text.h"
#include "replay/trace.h"

namespace benchgate::replay {
namespace {

constexpr ElementType element_types[] = {
    {BENCHGATE_I8, "i8", 1, 0},      {BENCHGATE_I16, "i16", 2, 0},
    {BENCHGATE_I32, "i32", 4, 0},    {BENCHGATE_I64, "i64", 8, 0},
    {BENCHGATE_U8, "ui8", 1, 0},     {BENCHGATE_U16, "ui16", 2, 0},
    {BENCHGATE_U32, "ui32", 4, 0},   {BENCHGATE_U64, "ui64", 8, 0},
    {BENCHGATE_F16, "f16", 2, 4e-3}, {BENCHGATE_BF16, "bf16", 2, 2e-2},
    {BENCHGATE_F32, "f32", 4, 1e-4}, {BENCHGATE_F64, "f64", 8, 1e-9},
};

template <typename Number>
std::optional<Number> number_filling(std::string_view text) {
  if (text.starts_with('+') && !text.starts_with("+-")) text.remove_prefix(1);
  Number number{};
  const char* const end = text.data() + text.size();
  const auto [stop, status] = std::from_chars(text.data(), end, number);
  return status == std::errc() && stop == end ? std::optional(number) : std::nullopt;
}

/// IREE packs a kind into the top byte and the bits into the lowest. Early releases numbered the
/// kinds 1 to 3.
std::string name_of_iree_code(std::uint32_t code) {
  constexpr std::pair<std::uint32_t, std::string_view> kinds[] = {
      {0x01, "i"},  {0x02, "ui"}, {0x03, "f"}, {0x10, "i"}, {0x11, "i"},
      {0x12, "ui"}, {0x13, "i"},  {0x21, "f"}, {0x22, "bf"}};
  for (const auto& [kind, prefix] : kinds) {
    if (kind == code >> 24) return fmt::format("{}{}", prefix, code & 0xFFFFFF);
  }
  return "";
}

/// Where the low `size` bytes of a 64-bit word lie.
char* low_bytes(std::uint64_t& word, std::size_t size) {
  return reinterpret_cast<char*>(&word) + (std::endian::native == std::endian::big ? 8 - size : 0);
}

std::uint64_t load_bits(const char* element, std::size_t size) {
  std::uint64_t bits = 0;
  std::memcpy(low_bytes(bits, size), element, size);
  return bits;
}

void store_bits(std::uint64_t bits, char* element, std::size_t size) {
  std::memcpy(element, low_bytes(bits, size), size);
}

/// f16 and bf16, which differ only in how they share 15 bits between exponent and fraction.
class ShortFloat {
 public:
  explicit ShortFloat(benchgate_element_type code) : fraction_(code == BENCHGATE_F16 ? 10 : 7) {}

  [[nodiscard]] std::uint64_t encode(double number) const {
    const std::uint64_t sign = std::signbit(number) ? 0x8000 : 0;
    if (std::isnan(number)) return 0x7FFF;
    if (number == 0 || std::isinf(number)) return sign | (number == 0 ? 0 : infinity_);
    const int exponent = std::max(std::ilogb(number), 1 - bias_);
    // The leading one, and a carry out of the rounding, add themselves to the exponent's field.
    const auto bits = (static_cast<long>(exponent + bias_ - 1) << fraction_) +
                      std::lrint(std::ldexp(std::abs(number), fraction_ - exponent));
    return sign | std::min<std::uint64_t>(bits, infinity_);
  }

  [[nodiscard]] double decode(std::uint64_t bits) const {
    const double sign = (bits & 0x8000) != 0 ? -1 : 1;
    bits &= 0x7FFF;
    if (bits > infinity_) return std::numeric_limits<double>::quiet_NaN();
    if (bits == infinity_) return sign * std::numeric_limits<double>::infinity();
    const int field = std::max(static_cast<int>(bits >> fraction_), 1);
    const int digits = static_cast<int>(bits) - ((field - 1) << fraction_);
    return sign * std::ldexp(digits, field - bias_ - fraction_);
  }

 private:
  int fraction_;
  int bias_ = (1 << (14 - fraction_)) - 1;
  std::uint64_t infinity_ = 0x7FFFU >> fraction_ << fraction_;
};

std::string decode_base64(std::string_view text) {
  const auto digit = [](char c) {
    if (c >= 'A' && c <= 'Z') return c - 'A';
    if (c >= 'a' && c <= 'z') return c - 'a' + 26;
    if (c >= '0' && c <= '9') return c - '0' + 52;
    if (c != '+' && c != '/') fail("the !!binary contents hold '{}', which is not base64", c);
    return c == '+' ? 62 : 63;
  };
  std::string bytes;
  unsigned window = 0;
  int bits = 0;
  for (const char c : text.substr(0, text.find_last_not_of("= \t\n") + 1)) {
    if (c == ' ' || c == '\t' || c == '\n') continue;
    window = (window & 0xFF) << 6 | digit(c);
    bits += 6;
    if (bits < 8) continue;
    bits -= 8;
    bytes += static_cast<char>(window >> bits);
  }
  return bytes;
}

/// Small whole numbers, which every type holds exactly, and whose sums and products stay exact.
void fill_pseudorandom(const ValueType& type, std::uint32_t seed, char* data) {
  constexpr std::uint64_t multiplier = 48'271;  // Park and Miller's, as in std::minstd_rand
  constexpr std::uint64_t modulus = 2'147'483'647;
  const ElementType& element = *type.element;
  const int high = 2 * static_cast<int>(element.size);
  const int low = element.is_signed() ? -high : 0;
  std::uint64_t state = std::max<std::uint64_t>(seed % modulus, 1);
  for (char* const end = data + type.bytes(); data != end; data += element.size) {
    state = state * multiplier % modulus;
    element.write(low + static_cast<int>(state) % (high - low + 1), data);
  }
}

}  // namespace

const ElementType& ElementType::parse(std::string_view text) {
  std::string name = lowercase(trim(text));
  if (const auto code = number_filling<std::uint32_t>(name)) name = name_of_iree_code(*code);
  if (name.starts_with("si")) name.erase(0, 1);
  if (name == "i1") name = "i8";
  const auto* const found = std::ranges::find(element_types, name, &ElementType::name);
  if (found == std::end(element_types)) {
    fail("'{}' is not an element type; use i8 to i64, ui8 to ui64, f16, bf16, f32 or f64",
         text.substr(0, 60));
  }
  return *found;
}

const ElementType* ElementType::with_code(int code) {
  return code >= BENCHGATE_I8 && code <= BENCHGATE_F64 ? &element_types[code - BENCHGATE_I8]
                                                       : nullptr;
}

void ElementType::write_text(std::string_view text, char* element) const {
  const std::size_t unused_bits = 64 - 8 * size;
  if (is_float()) {
    if (const auto number = number_filling<double>(text)) {
      write(*number, element);
      if (std::isinf(read(element)) == std::isinf(*number)) return;
    }
  } else if (is_signed()) {
    const auto number = number_filling<std::int64_t>(text);
    if (number && *number <= INT64_MAX >> unused_bits && *number >= INT64_MIN >> unused_bits) {
      return store_bits(*number, element, size);
    }
  } else if (const auto number = number_filling<std::uint64_t>(text)) {
    if (*number <= UINT64_MAX >> unused_bits) return store_bits(*number, element, size);
  }
  fail("'{}' is not a number that fits {}", text.substr(0, 60), name);
}

void ElementType::write(double number, char* element) const {
  const std::uint64_t bits = !is_float() ? static_cast<std::int64_t>(number)
                             : size == 8 ? std::bit_cast<std::uint64_t>(number)
                             : size == 4 ? std::bit_cast<std::uint32_t>(static_cast<float>(number))
                                         : ShortFloat(code).encode(number);
  store_bits(bits, element, size);
}

double ElementType::read(const char* element) const {
  const std::uint64_t bits = load_bits(element, size);
  if (size == 8) return std::bit_cast<double>(bits);
  if (size == 4) return std::bit_cast<float>(static_cast<std::uint32_t>(bits));
  return ShortFloat(code).decode(bits);
}

std::string ElementType::show(const char* element) const {
  if (code == BENCHGATE_F64) return fmt::format("{}", read(element));
  if (is_float()) return fmt::format("{}", static_cast<float>(read(element)));
  const std::uint64_t bits = load_bits(element, size);
  if (!is_signed()) return std::to_string(bits);
  const std::size_t unused_bits = 64 - 8 * size;
  return std::to_string(static_cast<std::int64_t>(bits << unused_bits) >> unused_bits);
}

ValueType ValueType::buffer(const ElementType& element, std::vector<std::int64_t> shape) {
  if (shape.size() > BENCHGATE_MAX_RANK) {
    fail("the shape is over the limit of {} dimensions", BENCHGATE_MAX_RANK);
  }
  ValueType type{&element, true, std::move(shape)};
  auto bytes = static_cast<double>(element.size);
  for (const std::int64_t extent : type.shape) {
    if (extent < 0) fail("the shape {} has a negative size", type.name());
    bytes *= static_cast<double>(extent);
  }
  if (bytes > max_buffer_bytes) {
    fail("the buffer {} is over the limit of {} GiB", type.name(), max_buffer_bytes >> 30);
  }
  return type;
}

ValueType ValueType::scalar(const ElementType& element) {
  if (element.is_float() && element.size == 2) {
    fail("C has no {0} value; use f32, or the buffer 1x{0}", element.name);
  }
  return {&element};
}

std::size_t ValueType::count() const {
  std::size_t product = element == nullptr ? 0 : 1;
  for (const std::int64_t extent : shape) product *= extent;
  return product;
}

std::size_t ValueType::bytes() const { return element == nullptr ? 0 : count() * element->size; }

std::string ValueType::name() const {
  if (element == nullptr) return "null";
  std::string text;
  for (const std::int64_t extent : shape) text += std::to_string(extent) + 'x';
  return text.append(element->name).append(is_buffer ? "" : " value");
}

void Literal::set_text(std::string_view numbers) {
  constexpr std::string_view separators = " \t\n,[]";
  const std::size_t wanted = type.count();
  std::size_t given = 0;
  for (std::size_t at = 0; (at = numbers.find_first_not_of(separators, at)) != numbers.npos;) {
    const std::string_view word = numbers.substr(at, numbers.find_first_of(separators, at) - at);
    at += word.size();
    if (++given > wanted) continue;
    char element[8];
    type.element->write_text(word, element);
    bytes.append(element, type.element->size);
  }
  if (given > wanted || (given > 1 && given < wanted)) {
    fail("{} holds {} number{}, but the contents have {}", type.name(), wanted,
         wanted == 1 ? "" : "s", given);
  }
}

void Literal::set_binary(std::string_view base64) {
  bytes = decode_base64(base64);
  if (bytes.size() != type.bytes()) {
    fail("{} holds {} bytes, but the contents have {}", type.name(), type.bytes(), bytes.size());
  }
  if constexpr (std::endian::native == std::endian::big) {
    for (std::size_t at = 0; at < bytes.size(); at += type.element->size) {
      std::reverse(&bytes[at], &bytes[at + type.element->size]);
    }
  }
}

void Literal::fill(char* data) const {
  const std::size_t total = type.bytes();
  if (seed) return fill_pseudorandom(type, *seed, data);
  if (bytes.empty()) std::memset(data, 0, total);
  for (std::size_t at = 0; !bytes.empty() && at < total; at += bytes.size()) {
    std::memcpy(data + at, bytes.data(), bytes.size());
  }
}

std::vector<std::int64_t> parse_shape(std::string_view text) {
  std::vector<std::int64_t> shape;
  for (std::string_view rest = trim(text); !rest.empty() && shape.size() <= BENCHGATE_MAX_RANK;) {
    const auto [stop, status] =
        std::from_chars(rest.data(), rest.data() + rest.size(), shape.emplace_back());
    rest = trim(rest.substr(stop - rest.data()));
    const bool more = rest.size() > 1 && (rest[0] == 'x' || rest[0] == 'X');
    if (status != std::errc() || !(more || rest.empty())) {
      fail("'{}' is not a shape such as 2x3", text.substr(0, 60));
    }
    if (more) rest = trim(rest.substr(1));
  }
  return shape;
}

Literal parse_buffer(std::string_view text) {
  const std::size_t equals = text.find('=');
  const std::string_view type = text.substr(0, equals);
  const std::size_t last_x = type.find_last_of("xX");
  Literal literal{
      ValueType::buffer(ElementType::parse(type.substr(last_x + 1)),
                        parse_shape(last_x == type.npos ? "" : type.substr(0, last_x)))};
  if (equals != text.npos) literal.set_text(text.substr(equals + 1));
  return literal;
}

Literal parse_input(std::string_view text) {
  if (trim(text) == "null") return {};
  Literal literal = parse_buffer(text);
  if (literal.type.shape.empty()) literal.type = ValueType::scalar(*literal.type.element);
  return literal;
}

}  // namespace benchgate::replay
