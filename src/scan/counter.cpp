#include "scan/counter.h"

#include <algorithm>
#include <array>
#include <map>
#include <optional>
#include <utility>

#include "formats/pattern.h"
#include "model/console_only.h"
#include "model/text.h"
#include "scan/assignment.h"
#include "scan/lines.h"

namespace benchgate::scan {
namespace {

struct ScanPreset {
  std::string_view name;
  std::string_view pattern;
  std::string_view mark;
  std::string_view run_length;
  std::string_view group_by;
};

// A preset is only settings that a user could write out. docs/lookup/counts.md lists each.
constexpr ScanPreset scan_presets[] = {
    {.name = "poplar-stalls",
     .pattern = R"(^\s*t\[(?<tile>\d+\.\d+)\]:\s+\S+\s+\(\w+\):\s+(?:\S*?__runCodelet_)?)"
                R"((?<codelet>\S+)\s+\+\s+\d+:\s+(?<command>\S+)\s.*@\s*(?<cycle>\d+))",
     .mark = "command=-",
     .run_length = "6",
     .group_by = "tile"},
};

constexpr std::size_t places_shown = 5;

std::string line_excerpt(std::string_view line) {
  constexpr std::size_t width = 160;
  line = trim(line);
  return console_only(printable(line.substr(0, width)) + (line.size() > width ? "..." : ""));
}

CountRule checked_count_rule(const CountRule& given) {
  CountRule rule = with_preset(given);
  if (rule.json.empty()) {
    if (!rule.header.empty()) fail("HEADER needs COUNT_JSON");
    if (rule.pattern.empty()) fail("nothing to count: give COUNT, COUNT_JSON or PRESET");
  } else if (!rule.pattern.empty() || rule.scans()) {
    fail("COUNT_JSON can't go with COUNT, PRESET, WHERE, MARK, RUN_LENGTH or GROUP_BY");
  }
  if (!rule.run_length.empty() && rule.mark.empty()) {
    fail("RUN_LENGTH needs MARK <field>=<regex>, which says what a run is made of");
  }
  return rule;
}

std::optional<RunLength> wanted_run_length(const CountRule& rule) {
  return rule.run_length.empty() ? std::nullopt : std::optional(RunLength::parse(rule.run_length));
}

}  // namespace

std::vector<std::string> preset_names() {
  std::vector<std::string> names;
  for (const ScanPreset& preset : scan_presets) names.emplace_back(preset.name);
  return names;
}

CountRule with_preset(CountRule rule) {
  if (rule.preset.empty()) return rule;
  const auto* const preset = std::ranges::find(scan_presets, rule.preset, &ScanPreset::name);
  if (preset == std::end(scan_presets)) {
    fail("there is no preset '{}'; the presets are: {}", rule.preset, join(preset_names(), ", "));
  }
  if (rule.pattern.empty()) rule.pattern = preset->pattern;
  if (rule.mark.empty()) rule.mark.emplace_back(preset->mark);
  if (rule.run_length.empty()) rule.run_length = preset->run_length;
  if (rule.group_by.empty()) rule.group_by = preset->group_by;
  return rule;
}

class Counter::State {
 public:
  State(const CountRule& rule, const std::string& name, Observer observer)
      : rule_(checked_count_rule(rule)),
        observer_(std::move(observer)),
        sources_{Source(*this, name), Source(*this, name + " (stderr)")} {
    if (!rule_.pattern.empty()) selector_.emplace(rule_);
    if (!rule_.expect.empty()) awaited_.emplace(rule_.expect);
    if (!rule_.json.empty()) record_.emplace(rule_.json, "COUNT_JSON <key>=<value>");
    if (!rule_.header.empty()) header_.emplace(rule_.header, "HEADER <key>=<value>");
    for (const std::string& setting : rule_.show) {
      const Assignment show(setting, "SHOW <label>=<regex>");
      count_.shown.push_back({show.name});
      shown_patterns_.emplace_back(show.value);
    }
  }

  void feed(Stream stream, std::string_view chunk) {
    sources_[stream == Stream::output ? 0 : 1].lines.feed(chunk);
  }

  Count finish() {
    for (Source& source : sources_) {
      source.lines.finish();
      for (const MarkedRun& run : source.runs.finish()) count_run(source, run, std::nullopt);
      for (GroupTally& group : source.runs.tallies()) count_.groups.push_back(std::move(group));
    }
    check_shape();
    std::vector<std::string> places;
    for (const Source& source : sources_) {
      for (const auto& [line, text] : source.places) {
        if (places.size() == places_shown) break;
        places.push_back(fmt::format("{}:{}: {}", source.name, line, text));
      }
    }
    if (count_.value > places.size()) {
      places.push_back(fmt::format("and {} more", count_.value - places.size()));
    }
    count_.places = join(places, "\n");
    return std::move(count_);
  }

 private:
  struct Source {
    Source(State& state, const std::string& source_name)
        : name(source_name),
          lines(source_name,
                [&state, this](std::string_view line, std::size_t number) {
                  state.see(*this, line, number);
                }),
          runs(wanted_run_length(state.rule_)) {}
    Source(const Source&) = delete;
    Source& operator=(const Source&) = delete;

    /// Runs end in another order than they start, so a later call may bring an earlier place.
    [[nodiscard]] bool has_room_for(std::size_t line) const {
      return places.size() < places_shown || line < places.rbegin()->first;
    }
    void add_place(std::size_t line, std::string text) {
      places.emplace(line, std::move(text));
      if (places.size() > places_shown) places.erase(std::prev(places.end()));
    }

    std::string name;
    LineStream lines;
    RunTracker runs;
    std::map<std::size_t, std::string> places;
    std::string first_text;
  };

  void see(Source& source, std::string_view line, std::size_t number) {
    if (source.first_text.empty()) source.first_text = line_excerpt(line);
    try {
      if (awaited_ && awaited_->search(line)) awaited_.reset();
      for (std::size_t i = 0; i < shown_patterns_.size(); ++i) {
        if (shown_patterns_[i].search(line)) ++count_.shown[i].value;
      }
      if (selector_) see_text(source, *selector_, line, number);
    } catch (const Error& error) {
      fail_at(source.name, number, "{}", error.what());
    }
    if (record_ && &source == sources_.data()) see_record(source, *record_, line, number);
  }

  void see_text(Source& source, LineSelector& selector, std::string_view line, std::size_t number) {
    const LineSelector::Kind kind = selector.classify(line);
    if (kind == LineSelector::Kind::foreign) return;
    format_seen_ = true;
    if (kind == LineSelector::Kind::in_format) return;
    const bool marked = kind == LineSelector::Kind::marked;
    const auto ended = scans_ ? source.runs.add(selector.group(), marked, number) : std::nullopt;
    if (ended) count_run(source, *ended, line);
    if (marked && rule_.run_length.empty()) count_line(source, line, number);
    if (observer_) {
      observer_(line, number, marked ? Role::marked : ended ? Role::ends_run : Role::plain);
    }
  }

  void see_record(Source& source, const Assignment& wanted, std::string_view line,
                  std::size_t number) {
    if (!unreadable_.empty() || trim(line).empty()) return;
    try {
      if (const auto header = std::exchange(header_, std::nullopt)) {
        if (!json_line_has(line, *header)) fail("the header doesn't have {}", rule_.header);
      } else if (json_line_has(line, wanted)) {
        count_line(source, line, number);
      }
    } catch (const Error& error) {
      unreadable_ = fmt::format("{}:{}: {}: {}", source.name, number, console_only(error.what()),
                                line_excerpt(line));
    }
  }

  void count_line(Source& source, std::string_view line, std::size_t number) {
    ++count_.value;
    if (source.has_room_for(number)) source.add_place(number, line_excerpt(line));
  }

  void count_run(Source& source, const MarkedRun& run, std::optional<std::string_view> ender) {
    ++count_.value;
    if (!source.has_room_for(run.first_line)) return;
    std::string text = fmt::format("a run of {} to line {}", run.length, run.last_line);
    if (!rule_.group_by.empty()) {
      text += fmt::format(" in {} {}", rule_.group_by, line_excerpt(run.group));
    }
    text += ender ? ", ended by: " + line_excerpt(*ender) : ", at the end";
    source.add_place(run.first_line, std::move(text));
  }

  void check_shape() const {
    const std::string& name = sources_[0].name;
    if (!unreadable_.empty()) throw UnreadableOutput(unreadable_);
    if (header_) {
      throw UnreadableOutput(
          fmt::format("{}: there is no output, so no header with {}", name, rule_.header));
    }
    const std::string& first = sources_[sources_[0].first_text.empty() ? 1 : 0].first_text;
    const std::string seen = first.empty() ? "there is no text at all" : "it begins: " + first;
    if (awaited_) {
      fail("{}: no line matches EXPECT '{}', so the count means nothing; {}", name, rule_.expect,
           seen);
    }
    if (scans_ && !format_seen_) {
      fail("{}: no line matches the line format '{}'; {}", name,
           rule_.preset.empty() ? rule_.pattern : rule_.preset, seen);
    }
  }

  CountRule rule_;
  bool scans_ = rule_.scans();
  Observer observer_;
  std::array<Source, 2> sources_;
  std::optional<LineSelector> selector_;
  std::optional<Assignment> record_;
  std::vector<formats::Pattern> shown_patterns_;
  // Each of these two is dropped once it is met.
  std::optional<formats::Pattern> awaited_;
  std::optional<Assignment> header_;
  bool format_seen_ = false;
  std::string unreadable_;
  Count count_;
};

std::string Count::shown_text() const {
  std::vector<std::string> parts;
  parts.reserve(shown.size());
  for (const Shown& one : shown) parts.push_back(fmt::format("{} {}", one.value, one.label));
  return join(parts, ", ");
}

Counter::Counter(const CountRule& rule, const std::string& source_name, Observer observer)
    : state_(std::make_unique<State>(rule, source_name, std::move(observer))) {}
Counter::Counter(Counter&& other) noexcept = default;
Counter& Counter::operator=(Counter&& other) noexcept = default;
Counter::~Counter() = default;

void Counter::feed(Stream stream, std::string_view chunk) { state_->feed(stream, chunk); }

Count Counter::finish() { return state_->finish(); }

std::vector<std::string> colourless_environment() {
  return {"NO_COLOR=1", "CLICOLOR=0", "CLICOLOR_FORCE=0", "FORCE_COLOR=0", "TERM=dumb"};
}

}  // namespace benchgate::scan
