#include <cstdint>
#include <cstdlib>
#include <string_view>

#include "model/error.h"

#ifdef BENCHGATE_HAS_REPLAY
#include "replay/call.h"
#include "replay/trace.h"

namespace {

using namespace benchgate::replay;

/// A value never differs from the literal that it was made from.
void check(const std::vector<Operand>& operands) {
  for (const Operand& operand : operands) {
    if (operand.literal.type.bytes() > 4096) continue;
    const Value value(operand.literal);
    if (value.show().empty() || value.difference_from(operand.literal, {})) std::abort();
  }
}

}  // namespace

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  const std::string_view text(reinterpret_cast<const char*>(data), size);
  try {
    if (text.starts_with('=')) {
      check(parse_expected_outputs(text.substr(1), "fuzz"));
      return 0;
    }
    for (const Event& event : parse_trace(text, "fuzz").events) {
      check(event.from);
      check(event.to);
    }
  } catch (const benchgate::Error&) {
    return 0;
  }
  return 0;
}
#else
extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t*, std::size_t) { return 0; }
#endif
