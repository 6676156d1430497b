#include "replay/literal.h"

#include <algorithm>
#include <bit>
#include <charconv>
#include <cstring>

#include "model/error.h"
#include "model/text.h"
#include "replay/trace_limits.h"

namespace benchgate::replay {
namespace {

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
