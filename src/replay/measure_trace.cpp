#include "replay/measure_trace.h"

#include <algorithm>

#include "model/console_only.h"
#include "model/error.h"
#include "model/text.h"
#include "os/file.h"
#include "replay/pass_timer.h"
#include "replay/player.h"
#include "stats/summary.h"

namespace benchgate::replay {
namespace {

/// Compares the outputs with the `.expected` file beside the trace. False when there is none.
bool check_outputs(const std::string& trace_file, const std::vector<SharedValue>& outputs) {
  const std::string file = without_extension(trace_file) + ".expected";
  if (!os::exists(file)) return false;
  const std::vector<Operand> expected = parse_expected_outputs(os::read_text(file), file);
  if (expected.size() != outputs.size()) {
    fail("{} has {} values, but the trace gave {} outputs", file, expected.size(), outputs.size());
  }
  for (std::size_t i = 0; i < outputs.size(); ++i) {
    const auto difference =
        outputs[i] ? outputs[i]->difference_from(expected[i].literal, {}) : "it is empty";
    if (difference)
      fail_at(file, expected[i].line, "output {} is wrong: {}", i, console_only(*difference));
  }
  return !outputs.empty();
}

/// With nothing to check the outputs against, a reader can at least see them.
std::string unchecked_note(const std::vector<SharedValue>& outputs) {
  constexpr std::size_t shown = 8;
  std::vector<std::string> lines{"the trace has no result to check, so a wrong answer would pass"};
  for (std::size_t i = 0; i < std::min(outputs.size(), shown); ++i) {
    if (outputs[i]) lines.push_back(fmt::format("output {}: {}", i, outputs[i]->show()));
  }
  return join(lines, "\n");
}

void add_context_times(PassTimer timer, Milliseconds min_time, bool per_call, TraceTimes& times) {
  timer.time_passes(min_time / 10);  // warms up, and finds the size of a batch
  for (std::size_t trial = 0; trial < times.wall_ms.size(); ++trial) {
    const PassTime pass = timer.time_passes(min_time);
    times.wall_ms[trial] += pass.wall.count();
    times.cpu_ms[trial] += pass.cpu.count();
  }
  if (!per_call) return;
  // One pause of the process would land on one call, so each takes its median over rounds.
  constexpr int rounds = 9;
  std::vector<std::vector<double>> samples;
  for (int round = 0; round < rounds; ++round) {
    const std::vector<Milliseconds> calls = timer.time_each_call(min_time / rounds);
    samples.resize(calls.size());
    for (std::size_t i = 0; i < calls.size(); ++i) samples[i].push_back(calls[i].count());
  }
  for (const std::vector<double>& call : samples) times.call_ms.push_back(stats::median(call));
}

}  // namespace

std::string without_extension(const std::string& path) {
  const std::size_t name = path.rfind('/') + 1;
  const std::size_t dot = path.rfind('.');
  return dot != std::string::npos && dot > name ? path.substr(0, dot) : path;
}

void measure_trace(const Trace& trace, const Settings& settings,
                   volatile std::size_t& current_event,
                   const std::function<void(const TraceTimes&)>& done) {
  const std::vector<Event>& events = trace.events;
  const auto all_calls = std::ranges::count(events, Event::Kind::call, &Event::kind);
  TraceTimes times{std::vector<double>(settings.trials), std::vector<double>(settings.trials)};
  Player player(trace, settings);
  // A context's calls are timed before the next one unloads their modules.
  const auto time_context = [&] {
    if (player.calls().empty()) return;
    const double part = static_cast<double>(player.calls().size()) / static_cast<double>(all_calls);
    add_context_times({player.calls(), settings.call_iterations, current_event},
                      settings.min_time * part, settings.per_call, times);
  };
  for (std::size_t position = 0; position < events.size(); ++position) {
    if (events[position].kind == Event::Kind::context_load && !player.calls().empty()) {
      player.slots().detach();
      time_context();
    }
    current_event = position;
    player.play(position);
  }
  const std::vector<SharedValue>& outputs = player.slots().outputs();
  if (!check_outputs(trace.file, outputs) && player.checked() == 0) {
    times.note = unchecked_note(outputs);
  }
  time_context();
  done(times);
}

}  // namespace benchgate::replay
