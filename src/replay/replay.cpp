#include "replay/replay.h"

#include <cstring>
#include <numeric>
#include <set>

#include "model/console_only.h"
#include "model/error.h"
#include "model/text.h"
#include "os/file.h"
#include "os/forked_child.h"
#include "replay/measure_trace.h"
#include "stats/summary.h"

namespace benchgate::replay {
namespace {

/// What the child tells: the first character of each message.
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
void replay_as_child(const std::string& file, const Settings& settings,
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
  ReplayedTrace(std::string file, const Settings& settings)
      : file_(std::move(file)),
        report_(os::run_in_child(
            [&](const os::ParentLink& parent) { replay_as_child(file_, settings, parent); },
            settings.timeout)) {
    for (const std::string& message : report_.messages) {
      told_[static_cast<Told>(message[0])].push_back(message.substr(1));
    }
    // As a figure's error it would let the trials go on, and each would wait as long again.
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

std::vector<Figure> replay_files(const std::vector<std::string>& files, const Settings& settings) {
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
  // A misspelt name would leave the trace's own library to be timed in place of the one meant.
  // Otherwise a spare name is harmless, and a suite may well give more than one benchmark needs.
  for (const auto& [name, path] : settings.modules) {
    if (!all_read || !own_library || loaded.contains(name)) continue;
    fail("no trace loads a module named '{}'; they load: {}", name,
         join({loaded.begin(), loaded.end()}, ", "));
  }
  return figures;
}

}  // namespace benchgate::replay
