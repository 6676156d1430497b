#include <algorithm>
#include <cstdlib>

#include "explain/profilers.h"
#include "measure/invocation.h"
#include "model/text.h"
#include "model/unit.h"

namespace benchgate::explain {
namespace {

/// Finding the line of every instruction would take too long. So an address is looked up only above
/// this share of the whole count.
constexpr double least_share_to_look_up = 1e-5;

using CountsByAddress = std::map<std::uint64_t, double>;

/// What callgrind counted in one function, when it was reached by one chain of callers.
struct Chain {
  /// Symbols, the innermost first.
  std::vector<std::string> symbols;
  CountsByAddress counts;
};

class CallgrindReader {
 public:
  explicit CallgrindReader(FrameFinder& frames) : frames_(frames) {}

  /// The lines of a function are "address count". One after "calls=" is the cost of that call.
  void read(std::string_view text) {
    bool is_of_call = false;
    std::string object;
    std::string callee;
    for (const std::string_view line : split(text, '\n')) {
      const std::string_view value = line.substr(line.find('=') + 1);
      if (line.starts_with("ob=")) object = value;
      if (line.starts_with("fn=")) begin_chain(value, object);
      if (line.starts_with("cfn=")) callee = value.substr(0, value.find('\''));
      if (line.starts_with("calls=")) is_of_call = true;
      if (!line.starts_with('0') || chains_.empty()) continue;
      const auto fields = split(line, ' ');
      const std::uint64_t address = std::strtoull(std::string(fields[0]).c_str(), nullptr, 16);
      const double count = fields.size() > 1 ? parse_number(fields[1]).value_or(0) : 0;
      if (std::exchange(is_of_call, false)) {
        calls_[{chains_.back().symbols[0], callee}][address] += count;
      } else {
        chains_.back().counts[address] += count;
        total_ += count;
      }
    }
  }

  Profile profile() {
    std::map<std::string, Frame> by_symbol;
    for (const auto& [symbol, object] : objects_) {
      // Callgrind names code that has no symbol by its address.
      const bool is_named = !symbol.starts_with("0x") && !symbol.starts_with('(');
      by_symbol[symbol] = frames_.frame_of(object, {is_named ? symbol : ""});
    }
    Profile profile;
    for (const Chain& chain : chains_) {
      std::vector<Frame> stack;
      stack.reserve(chain.symbols.size());
      for (const std::string& symbol : chain.symbols) stack.push_back(by_symbol[symbol]);
      add(chain, stack, profile);
    }
    return profile;
  }

 private:
  static double sum_of(const CountsByAddress& counts) {
    double sum = 0;
    for (const auto& [address, count] : counts) sum += count;
    return sum;
  }

  /// Shares the chain's count among the places in the user's innermost function: those where it
  /// ran, or those from which it called the library. Each may lie in an inlined function.
  void add(const Chain& chain, const std::vector<Frame>& stack, Profile& profile) {
    const auto own = std::ranges::find_if(stack, &Frame::is_own);
    const std::ptrdiff_t depth = own == stack.end() ? 0 : own - stack.begin();
    const auto symbol = chain.symbols.begin() + depth;
    const CountsByAddress& places = depth == 0 ? chain.counts : calls_[{*symbol, *(symbol - 1)}];
    const double whole = sum_of(chain.counts);
    const double factor = whole / std::max(sum_of(places), 1.0);
    double rest = whole;
    for (const auto& [address, weight] : places) {
      const double count = weight * factor;
      if (count <= least_share_to_look_up * total_) continue;
      const std::vector<Frame> inlined = frames_.frames_of({{objects_[*symbol], address}});
      if (std::ranges::none_of(inlined, &Frame::is_own)) continue;
      std::vector<Frame> exact = stack;
      exact.insert(exact.erase(exact.begin() + depth), inlined.begin(), inlined.end());
      profile.add(exact, {count});
      rest -= count;
    }
    if (rest >= 1) profile.add(stack, {rest});
  }

  void begin_chain(std::string_view names, const std::string& object) {
    Chain& chain = chains_.emplace_back();
    for (const std::string_view name : split(names, '\'')) {
      // A number marks the depth of a recursion.
      const bool is_depth = name.find_first_not_of("0123456789") == name.npos;
      if (!is_depth || chain.symbols.empty()) chain.symbols.emplace_back(name);
    }
    objects_.try_emplace(chain.symbols[0], object);
  }

  FrameFinder& frames_;
  std::vector<Chain> chains_;
  double total_ = 0;
  /// The file that holds each symbol.
  std::map<std::string, std::string> objects_;
  /// By the caller and the callee.
  std::map<std::pair<std::string, std::string>, CountsByAddress> calls_;
};

}  // namespace

Profiles profile_instructions(const Subject& subject, long reps) {
  Profiles profiles;
  for (const measure::Version side : {measure::reference_side, measure::candidate_side}) {
    const os::TemporaryFolder folder;
    const std::string prefix = replace_all(folder.path(), "%", "%%");
    subject.run(side, subject.sources[side].command, reps, [&](Command command) {
      command.words[0] = os::find_program(command).value_or(command.words[0]);
      command.words.insert(
          command.words.begin(),
          {os::find_program({{"valgrind"}}).value_or("valgrind"), "--command-line-only=yes",
           "--tool=callgrind", "--quiet", "--trace-children=yes", "--separate-callers=16",
           "--demangle=no", "--compress-strings=no", "--compress-pos=no", "--dump-instr=yes",
           "--dump-line=no", "--callgrind-out-file=" + prefix + "/%p"});
      return measure::with_fixed_environment(std::move(command));
    });
    CallgrindReader reader(subject.frames);
    for (const std::string& name : os::list_folder(folder.path())) {
      reader.read(os::read_bytes(os::resolve(folder.path(), name)));
    }
    profiles[side].add(reader.profile(), 1 / static_cast<double>(reps));
  }
  return profiles;
}

}  // namespace benchgate::explain
