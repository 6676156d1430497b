// A trace file as plain values, and the limits on its size. Reading one loads nothing and calls
// nothing.
#pragma once

#include <cstddef>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "model/error.h"
#include "replay/literal.h"

namespace benchgate::replay {

inline constexpr std::size_t max_buffer_bytes = std::size_t{1} << 30;
/// All the buffers of one trace.
inline constexpr std::size_t max_trace_bytes = std::size_t{8} << 30;
inline constexpr std::size_t max_slots = 100'000;
/// The arguments, or the results, of one call.
inline constexpr std::size_t max_call_values = 256;

/// Counts one more buffer of a trace, before it is allocated.
inline void add_to_total(std::size_t& total_bytes, std::size_t bytes) {
  total_bytes += bytes;
  if (total_bytes > max_trace_bytes) {
    fail("the trace's buffers are over the limit of {} GiB", max_trace_bytes >> 30);
  }
}

/// A use of a slot, such as `!blackboard.take 4`. In a trace, a slot is a place in one of three
/// lists of values.
struct SlotAccess {
  enum class List { input, output, blackboard };
  enum class Action { get, take, pop, set, push };

  List list = List::input;
  Action action = Action::get;
  std::size_t index = 0;
};

/// Where a value comes from or goes to: a slot, else a literal, which a result must equal.
struct Operand {
  std::size_t line = 0;
  std::optional<SlotAccess> slot;
  Literal literal;
};

struct Event {
  enum class Kind { context_load, module_load, call, assign };
  enum class ModuleType { library, builtin, bytecode };

  Kind kind = Kind::context_load;
  std::size_t line = 0;
  /// The module that is loaded or called.
  std::string module;
  ModuleType module_type = ModuleType::library;
  std::string path;
  std::string function;
  /// A call's arguments and results, or an assignment's sources and targets.
  std::vector<Operand> from;
  std::vector<Operand> to;
  std::optional<double> tolerance;

  /// "the call of module.mul"
  [[nodiscard]] std::string name() const;
};

struct Trace {
  std::string file;
  std::vector<Event> events;
};

/// Any fault is an Error with the file and the line. So is a trace with no call.
Trace parse_trace(std::string_view text, const std::string& file);

/// A `.expected` file: one value a line, as `parse_input` reads it, and `#` comments.
std::vector<Operand> parse_expected_outputs(std::string_view text, const std::string& file);

}  // namespace benchgate::replay
