#include "explain/profilers.h"

#include <set>

#include "explain/frames.h"
#include "measure/allocations.h"
#include "measure/invocation.h"

namespace benchgate::explain {

using measure::candidate_side;
using measure::reference_side;
using measure::Version;

os::Outcome Subject::run(Version side, const Command& command, long reps,
                         const std::function<Command(Command)>& change) const {
  const measure::Invocation invocation(sources[side], command, reps, {}, executor);
  Command changed = change(invocation.job().command);
  changed.timeout = deadline - executor.now();
  os::Outcome outcome = {os::Outcome::End::timed_out};
  if (changed.timeout.count() > 0) outcome = executor.run({changed});
  if (outcome.end == os::Outcome::End::timed_out) {
    fail(
        "a run of each version takes longer than a profile may; raise BENCHGATE_EXPLAIN_TIME, as "
        "to 1min");
  }
  if (!outcome.succeeded()) throw measure::RunFailed(invocation.job().command, outcome);
  return outcome;
}

Profiles profile_allocations(const Subject& subject, bool of_bytes) {
  Profiles profiles;
  for (const Version side : {reference_side, candidate_side}) {
    const Source& source = subject.sources[side];
    const auto watched = [&](long reps, const os::HeapWatch& watch) {
      subject.run(side, source.command, reps, [&](Command plain) {
        return watch.watching(measure::with_fixed_environment(std::move(plain)));
      });
      return watch.use();
    };
    const auto profile_of = [&](long reps) {
      const os::HeapWatch watch(watched(reps, os::HeapWatch()));
      watched(reps, watch);
      Profile profile;
      for (const os::StackSample& sample : watch.stacks()) {
        const double amount = sample.weight * (of_bytes ? sample.detail : 1);
        profile.add(subject.frames.frames_of(sample.stack),
                    {amount, amount * amount * (1 - 1 / sample.weight)});
      }
      return profile;
    };
    const long reps = measure::reps_for_allocations(source);
    const double share = 1 / std::max(static_cast<double>(reps - 1), 1.0);
    profiles[side].add(profile_of(reps), share);
    if (reps > 1) profiles[side].add(profile_of(1), -share);
  }
  return profiles;
}

Profiles profile_size(const Subject& subject, double os::LoadedSize::*part) {
  const bool of_code = part == &os::LoadedSize::code_bytes;
  const bool of_file = part == &os::LoadedSize::file_bytes;
  Profiles profiles;
  for (const Version side : {reference_side, candidate_side}) {
    const std::string& file = subject.sources[side].as<Measured>()->file;
    const os::LoadedSize size = os::loaded_size_of(file);
    os::SymbolFile& table = subject.frames.symbols_of(file);
    std::map<std::string, double> bytes_by_name;
    std::map<std::string, std::string> symbol_by_name;
    std::set<std::uint64_t> addresses;
    for (const auto& symbol : size.symbols) {
      if (of_file ? !symbol.is_stored : symbol.is_code != of_code) continue;
      // A constructor has two symbols for one piece of code.
      const std::uint64_t address =
          symbol.address != 0 ? symbol.address : table.address_of(symbol.name);
      if (address != 0 && !addresses.insert(address).second) continue;
      const std::string name = function_name(symbol.name);
      bytes_by_name[name] += symbol.bytes;
      symbol_by_name.try_emplace(name, symbol.name);
    }
    for (const auto& [name, bytes] : bytes_by_name) {
      Frame frame = {name, {}, true};
      // Looking up every line of a large program would take too long.
      const bool grew =
          side == candidate_side && bytes > profiles[reference_side].functions[name].cost.amount;
      const std::uint64_t address = table.address_of(symbol_by_name[name]);
      if (grew && address != 0 && subject.executor.now() < subject.usual_end) {
        frame.location = subject.frames.frames_of({{file, address}}).back().location;
      }
      profiles[side].add({frame}, {bytes});
    }
    const char* const unnamed =
        of_code ? "(code with no symbol)" : "(data with no symbol, such as string literals)";
    const double rest = size.*part - profiles[side].total;
    profiles[side].add({{table.is_stripped() ? stripped_name(file) : unnamed, {}, true}},
                       {std::max(rest, 0.0)});
  }
  return profiles;
}

}  // namespace benchgate::explain
