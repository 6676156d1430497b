#pragma once

#include <cstddef>
#include <map>
#include <optional>
#include <string>
#include <vector>

#include "os/library.h"
#include "replay/call.h"
#include "replay/replay.h"
#include "replay/slots.h"
#include "replay/trace.h"

namespace benchgate::replay {

/// The untimed first pass: loads the modules, prepares each call, makes it once and checks its
/// results. Slots are followed here, so the prepared calls need nothing but repeating.
class Player {
 public:
  Player(const Trace& trace, const Settings& settings);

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
  const Settings& settings_;
  /// A builtin module has no library.
  std::map<std::string, std::optional<os::Library>> modules_;
  std::vector<PreparedCall> calls_;
  Slots slots_;
  std::size_t line_ = 0;
  std::size_t total_bytes_ = 0;
  std::size_t checked_ = 0;
};

}  // namespace benchgate::replay
