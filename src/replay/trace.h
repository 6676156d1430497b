// A trace file as plain values. Reading one loads nothing and calls nothing.
#pragma once

#include <cstddef>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "replay/literal.h"

namespace benchgate::replay {

/// `!blackboard.take 4`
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
  /// A call's arguments and results, or an assignment's two sides.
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
