#include "replay/replay.h"

#include <algorithm>
#include <cstddef>
#include <cstring>
#include <functional>
#include <numeric>
#include <set>
#include <span>

#include "model/console_only.h"
#include "model/error.h"
#include "model/text.h"
#include "os/file.h"
#include "os/forked_child.h"
#include "os/system.h"
#include "replay/call.h"
#include "replay/player.h"
#include "replay/trace.h"
#include "stats/summary.h"

namespace benchgate::replay {
namespace {

std::string without_extension(const std::string& path) {
  const std::size_t name = path.rfind('/') + 1;
  const std::size_t dot = path.rfind('.');
  return dot != std::string::npos && dot > name ? path.substr(0, dot) : path;
}

struct PassTime {
  Milliseconds wall{0};
  Milliseconds cpu{0};
};

/// Repeats prepared calls. A pass makes each call `iterations` times, in order; times are for one
/// pass, divided by `iterations`.
class PassTimer {
 public:
  /// `current_event` always holds the position of the call that is running.
  PassTimer(std::span<PreparedCall> calls, long iterations, volatile std::size_t& current_event)
      : calls_(calls), iterations_(iterations), current_event_(current_event) {}

  PassTime time_passes(Milliseconds at_least);
  /// Reads the clock between the calls, which `time_passes` must not pay for.
  std::vector<Milliseconds> time_each_call(Milliseconds at_least);

 private:
  void run_passes(long passes);

  std::span<PreparedCall> calls_;
  long iterations_;
  volatile std::size_t& current_event_;
  long batch_ = 1;
};

PassTime PassTimer::time_passes(Milliseconds at_least) {
  // Passes run in batches, long enough for one reading of the clock to vanish in.
  constexpr Milliseconds batch_time{1};
  double passes = 0;
  Milliseconds elapsed{0};
  const Milliseconds cpu_start = os::process_cpu_time();
  const Milliseconds start = os::monotonic_time();
  do {
    run_passes(batch_);
    passes += static_cast<double>(batch_);
    const Milliseconds before = elapsed;
    elapsed = os::monotonic_time() - start;
    if (elapsed - before < batch_time) batch_ *= 2;
  } while (elapsed < at_least);
  const Milliseconds cpu = os::process_cpu_time() - cpu_start;
  const double repeats = passes * static_cast<double>(iterations_);
  return {elapsed / repeats, cpu / repeats};
}

std::vector<Milliseconds> PassTimer::time_each_call(Milliseconds at_least) {
  std::vector<Milliseconds> times(calls_.size(), Milliseconds(0));
  Milliseconds clock_cost{0};
  double passes = 0;
  const Milliseconds start = os::monotonic_time();
  Milliseconds last = start;
  const auto lap = [&] {
    const Milliseconds before = last;
    last = os::monotonic_time();
    return last - before;
  };
  do {
    clock_cost += lap();
    for (std::size_t i = 0; i < calls_.size(); ++i) {
      current_event_ = calls_[i].event();
      for (long n = iterations_; n > 0; --n) calls_[i].run();
      times[i] += lap();
    }
    ++passes;
  } while (last - start < at_least);
  for (Milliseconds& time : times) {
    // Subtract the cost of reading the clock, but keep a tenth: a pause during the empty lap could
    // exceed a call's whole time.
    time = std::max(time - clock_cost, time / 10) / (passes * static_cast<double>(iterations_));
  }
  return times;
}

void PassTimer::run_passes(long passes) {
  // Locals stay in registers; members would be read again after every call.
  const std::span<PreparedCall> calls = calls_;
  const long iterations = iterations_;
  volatile std::size_t& current_event = current_event_;
  for (; passes > 0; --passes) {
    for (PreparedCall& call : calls) {
      current_event = call.event();
      for (long n = iterations; n > 0; --n) call.run();
    }
  }
}

/// Each vector has one entry for each trial, or for each call.
struct TraceTimes {
  std::vector<double> wall_ms;
  std::vector<double> cpu_ms;
  std::vector<double> call_ms;
  /// The outputs, and what was checked.
  std::string note;
};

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

/// Checks and times the trace in this process, then hands the times to `done` while the modules
/// are still loaded: unloading one whose threads still run would crash.
void measure_trace(const Trace& trace, const Options& settings, volatile std::size_t& current_event,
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

/// The kind of a message from the child to its parent. It is the message's first character.
enum class Told : char {
  event,
  module,
  own_library,
  function,
  wall,
  cpu,
  calls,
  note,
  error,
  thrown
};

void tell(const os::ParentLink& parent, Told what, std::string_view text) {
  parent.send(static_cast<char>(what) + std::string(text));
}

void tell_numbers(const os::ParentLink& parent, Told what, const std::vector<double>& numbers) {
  tell(parent, what,
       {reinterpret_cast<const char*>(numbers.data()), numbers.size() * sizeof(double)});
}

std::vector<double> told_numbers(const std::string& bytes) {
  std::vector<double> numbers(bytes.size() / sizeof(double));
  std::memcpy(numbers.data(), bytes.data(), numbers.size() * sizeof(double));
  return numbers;
}

/// The child reads the trace too, so that no trace's peak memory includes an earlier one's.
void replay_as_child(const std::string& file, const Options& settings,
                     const os::ParentLink& parent) {
  try {
    parent.progress() = SIZE_MAX;
    const Trace trace = parse_trace(os::read_text(file), file);
    for (const Event& event : trace.events) {
      tell(parent, Told::event, fmt::format("{}:{}: {}", file, event.line, event.name()));
      if (event.kind == Event::Kind::module_load) {
        tell(parent, Told::module, event.module);
        if (event.module_type == Event::ModuleType::library &&
            !settings.modules.contains(event.module)) {
          tell(parent, Told::own_library, event.module);
        }
      }
      if (event.kind == Event::Kind::call) tell(parent, Told::function, event.function);
    }
    measure_trace(trace, settings, parent.progress(), [&](const TraceTimes& times) {
      tell(parent, Told::note, times.note);
      if (settings.per_call) tell_numbers(parent, Told::calls, times.call_ms);
      tell_numbers(parent, Told::cpu, times.cpu_ms);
      tell_numbers(parent, Told::wall, times.wall_ms);
      parent.leave();
    });
  } catch (const Error& error) {
    tell(parent, Told::error, error.what());
  } catch (const std::bad_alloc&) {
    tell(parent, Told::thrown, "ran out of memory");
  } catch (const std::exception& error) {
    tell(parent, Told::thrown, fmt::format("threw an exception: {}", console_only(error.what())));
  } catch (...) {
    tell(parent, Told::thrown, "threw an exception");
  }
}

class ReplayedTrace {
 public:
  ReplayedTrace(std::string file, const Options& settings)
      : file_(std::move(file)),
        report_(os::run_in_child(
            [&](const os::ParentLink& parent) { replay_as_child(file_, settings, parent); },
            settings.timeout)) {
    for (const std::string& message : report_.messages) {
      told_[static_cast<Told>(message[0])].push_back(message.substr(1));
    }
    // A time-out is thrown. As a figure's error it would let further trials run, and each would
    // wait as long again.
    if (report_.timed_out) throw Error(failure());
  }

  bool was_read() { return !told_[Told::event].empty(); }
  bool uses_own_library() { return !told_[Told::own_library].empty(); }
  const std::vector<std::string>& modules() { return told_[Told::module]; }

  /// `time_ms` comes first. A failure has no other figure.
  std::vector<Figure> figures(const std::string& row) {
    std::vector<Figure> figures;
    const auto add = [&](Metric metric, std::vector<double> samples) {
      Figure& figure = figures.emplace_back(Figure{{.row = row, .metric = std::move(metric)}});
      if (!samples.empty()) figure.value = stats::median(samples);
      if (samples.size() > 1) figure.stddev = stats::stddev(samples);
      figure.samples = std::move(samples);
    };
    if (told_[Told::wall].empty()) {
      add({"time_ms", "ms"}, {});
      figures[0].set_error(failure());
      return figures;
    }
    add({"time_ms", "ms"}, told_numbers(told_[Told::wall][0]));
    add({"cpu_ms", "ms"}, told_numbers(told_[Told::cpu][0]));
    figures[0].note = told_[Told::note][0];
    if (told_[Told::calls].empty()) return figures;

    add({"peak_kib", "KiB"}, {report_.peak_kib});
    figures.back().limits.min_delta = 512;  // the kernel counts resident pages in batches
    const std::vector<double> calls = told_numbers(told_[Told::calls][0]);
    const double total = std::accumulate(calls.begin(), calls.end(), 0.0);
    for (std::size_t i = 0; i < calls.size(); ++i) {
      // One call's share rises when another gets faster, so no direction is better.
      add({metric_name(fmt::format("call{}_{}_share", i + 1, told_[Told::function][i])), "%",
           Better::unknown},
          {total > 0 ? 100 * calls[i] / total : 0});
    }
    return figures;
  }

 private:
  std::string failure() {
    if (!told_[Told::error].empty()) return told_[Told::error][0];
    const std::vector<std::string>& events = told_[Told::event];
    return fmt::format(
        "{} {}",
        report_.progress < events.size() ? events[report_.progress] : file_ + ": the replay",
        told_[Told::thrown].empty() ? report_.ending : told_[Told::thrown][0]);
  }

  std::string file_;
  os::ChildReport report_;
  std::map<Told, std::vector<std::string>> told_;
};

std::vector<std::string> distinct_rows(const std::vector<std::string>& files) {
  std::vector<std::string> rows;
  std::map<std::string, std::string> owners;
  for (const std::string& file : files) {
    const std::string& row = rows.emplace_back(os::file_name(without_extension(file)));
    if (const auto [owner, is_new] = owners.emplace(row, file); !is_new) {
      fail("{} and {} would both give the row '{}'; rename one", owner->second, file, row);
    }
  }
  return rows;
}

}  // namespace

std::vector<Figure> replay_files(const std::vector<std::string>& files, const Options& settings) {
  const std::vector<std::string> rows = distinct_rows(files);
  std::vector<Figure> figures;
  std::set<std::string> loaded;
  bool all_read = true;
  bool own_library = false;
  for (std::size_t i = 0; i < files.size(); ++i) {
    ReplayedTrace trace(files[i], settings);
    for (Figure& figure : trace.figures(rows[i])) figures.push_back(std::move(figure));
    loaded.insert(trace.modules().begin(), trace.modules().end());
    all_read = all_read && trace.was_read();
    own_library = own_library || trace.uses_own_library();
  }
  // Refuse a module name that no trace loads, if a trace used its own library: the name may be
  // misspelt, and the wrong library timed. Otherwise a spare name is harmless, since a suite may
  // give more modules than one benchmark needs.
  for (const auto& [name, path] : settings.modules) {
    if (!all_read || !own_library || loaded.contains(name)) continue;
    fail("no trace loads a module named '{}'; they load: {}", name,
         join({loaded.begin(), loaded.end()}, ", "));
  }
  return figures;
}

}  // namespace benchgate::replay
