// Plays a trace's events, and keeps the values that its calls pass to each other.
#pragma once

#include <array>
#include <cstddef>
#include <map>
#include <optional>
#include <string>
#include <vector>

#include "os/system.h"
#include "replay/call.h"
#include "replay/replay.h"
#include "replay/trace.h"

namespace benchgate::replay {

/// The input, output and blackboard lists, through which one call feeds the next.
class Slots {
 public:
  /// An empty slot is an Error.
  SharedValue load(const SlotAccess& access);
  void store(const SlotAccess& access, SharedValue value);
  /// Gives each slot a copy of its value, which calls made earlier can't overwrite.
  void detach();

  /// An empty slot is null.
  [[nodiscard]] const std::vector<SharedValue>& outputs() const;

 private:
  std::array<std::vector<SharedValue>, 3> lists_;
};

/// The untimed first pass: loads the modules, prepares each call, makes it once and checks its
/// results. Slots are followed here, so the prepared calls need nothing but repeating.
class Player {
 public:
  Player(const Trace& trace, const Options& settings);

  /// Plays the event at this position. A fault is an Error with the file and the line.
  void play(std::size_t position);

  /// Those of the current context, in order.
  std::vector<PreparedCall>& calls() { return calls_; }
  Slots& slots() { return slots_; }
  /// How many values were compared with contents that the trace gives.
  [[nodiscard]] std::size_t checked() const { return checked_; }

 private:
  void load_module(const Event& event);
  void call(const Event& event, std::size_t position);
  [[nodiscard]] const os::Library& library_of(const Event& event) const;
  std::vector<SharedValue> load(const std::vector<Operand>& operands);
  std::vector<SharedValue> make_results(const Event& event,
                                        const std::vector<SharedValue>& arguments);
  void deliver(const Event& event, const std::vector<SharedValue>& values);

  const Trace& trace_;
  const Options& settings_;
  /// A builtin module has no library.
  std::map<std::string, std::optional<os::Library>> modules_;
  std::vector<PreparedCall> calls_;
  Slots slots_;
  std::size_t line_ = 0;
  std::size_t total_bytes_ = 0;
  std::size_t checked_ = 0;
};

}  // namespace benchgate::replay
