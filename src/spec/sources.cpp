#include "spec/sources.h"

#include <algorithm>
#include <set>

#include "model/text.h"
#include "os/file.h"
#include "os/process.h"
#include "os/system.h"

namespace benchgate::spec {
namespace {

using Words = std::vector<std::string>;

/// The file of the target that the word names, after its launcher or emulator; else the word.
Words expand_target(const Settings& settings, const std::string& word) {
  for (const Layer* layer : settings.layers) {
    const std::vector<Record>& records = layer->records;
    for (std::size_t i = 0; i + 2 < records.size(); ++i) {
      const std::string& file = records[i + 1].value;
      if (records[i].key != "target" || (records[i].value != word && file != word)) continue;
      Words words;
      for (const std::string_view part : split(records[i + 2].value, ';')) {
        if (!part.empty()) words.emplace_back(part);
      }
      words.push_back(file);
      return words;
    }
  }
  return {word};
}

/// A file that is not among the sources may be one that a set-up or an earlier step will write.
std::string readable_path(const Settings& settings, std::string_view key, const std::string& path) {
  if (path.empty()) return "";
  const Layer& layer = settings.holder(key);
  const std::string among_sources = os::resolve(layer.source_dir, path);
  const std::string built = os::resolve(layer.binary_dir, path);
  const bool may_come = settings.has("SETUP") || settings.has("PREPARE") || settings.has("DEPENDS");
  return !os::exists(among_sources) && (may_come || os::exists(built)) ? built : among_sources;
}

std::string file_setting(const Settings& settings, std::string_view key) {
  return readable_path(settings, key, settings.text(key));
}

Command command_of(const Settings& settings, Words words, const Layer& declarer) {
  if (words.empty()) return {};
  Command command = {.words = expand_target(settings, words[0]),
                     .environment = settings.gathered("ENVIRONMENT"),
                     .working_directory = declarer.binary_dir};
  command.words.insert(command.words.end(), words.begin() + 1, words.end());
  if (const Layer& layer = settings.holder("WORKING_DIRECTORY"); !layer.records.empty()) {
    command.working_directory = os::resolve(layer.binary_dir, layer.text("WORKING_DIRECTORY"));
  }
  command.timeout = settings.get("TIMEOUT", parse_timeout).value_or(command.timeout);
  return command;
}

Words replay_words(const Settings& settings) {
  // The runner repeats the command, so each trial has a process of its own.
  Words words = {os::own_executable(), "replay", "--for-runner", "--trials", "1"};
  for (const std::string& module : settings.list("MODULE")) {
    const std::size_t start = module.find('=') + 1;
    const std::string file = expand_target(settings, module.substr(start)).back();
    words.insert(words.end(),
                 {"--module", module.substr(0, start) + readable_path(settings, "MODULE", file)});
  }
  for (const std::string& input : settings.list("TRACE_INPUT")) words.push_back("--input=" + input);
  if (settings.has("PER_CALL")) words.emplace_back("--per-call");
  for (const auto& [key, flag] :
       {std::pair("CALL_ITERATIONS", "--call-iterations"), std::pair("MIN_TIME", "--min-time"),
        std::pair("TIMEOUT", "--timeout")}) {
    if (settings.has(key)) words.insert(words.end(), {flag, settings.text(key)});
  }
  for (const std::string& trace : settings.list("TRACE")) {
    words.push_back(readable_path(settings, "TRACE", trace));
  }
  return words;
}

Command measured_command(const Settings& settings, bool replays) {
  Words words = replays ? replay_words(settings) : settings.list("COMMAND");
  if (words.empty() && !settings.text("program").empty()) {
    words = settings.list("ARGS");
    words.insert(words.begin(), settings.text("program"));
  }
  Command command = command_of(settings, std::move(words), settings.holder("binary_dir"));
  command.input_file = file_setting(settings, "INPUT_FILE");
  command.input = settings.text("INPUT");
  // The replay times each trace out itself, since only it can name the call that hangs.
  if (replays) {
    const auto traces = static_cast<double>(settings.list("TRACE").size());
    command.timeout = command.timeout * traces + std::chrono::seconds(30);
  }
  return command;
}

Sampling sampling_from(const Settings& settings) {
  Sampling sampling = {.trials = settings.whole_number("TRIALS", 1),
                       .warmup = settings.whole_number("WARMUP", 0),
                       .min_time = settings.get("MIN_TIME", parse_duration),
                       .reps = settings.whole_number("REPS", 1)};
  const auto max_time = settings.get("MAX_TIME", parse_duration);
  sampling.max_time = max_time.value_or(sampling.max_time);
  sampling.max_time_is_set = max_time > Milliseconds(0);
  sampling.max_reps = settings.whole_number("MAX_REPS", 2).value_or(sampling.max_reps);
  sampling.max_rounds = settings.whole_number("MAX_ROUNDS", 1).value_or(sampling.max_rounds);
  sampling.retries = settings.whole_number("RETRIES", 0).value_or(sampling.retries);
  sampling.pairing = settings.get("PAIRING", parse_pairing).value_or(sampling.pairing);
  sampling.layouts = settings.get("LAYOUTS", parse_layout_use).value_or(sampling.layouts);
  sampling.match_draws = settings.get("MATCH_DRAWS", parse_switch).value_or(sampling.match_draws);
  return sampling;
}

/// Within a layer a rule with FOR beats one without, and a later one an earlier.
void add_limits(const Layer& layer, Column& column) {
  std::vector<ToleranceRule> rules;
  std::vector<Quantity> deltas;
  for (const Record& record : layer.records) {
    if (record.key == "TOLERANCE") rules.insert(rules.begin(), {layer.parsed(record, parse_share)});
    if (record.key == "FOR" && !rules.empty()) rules[0].figures = record.value;
    if (record.key == "MIN_DELTA") {
      deltas.insert(deltas.begin(), layer.parsed(record, parse_quantity));
    }
  }
  for (const bool general : {false, true}) {
    for (const ToleranceRule& rule : rules) {
      if ((rule.figures == "*") == general) column.tolerances.push_back(rule);
    }
  }
  column.min_deltas.insert(column.min_deltas.end(), deltas.begin(), deltas.end());
}

/// `nature` holds only the layers whose unit and direction are meant for this column.
Column column_from(const Settings& settings, const Settings& nature) {
  Column column = {.name = metric_name(settings.text("METRIC")),
                   .statistic = settings.get("STATISTIC", parse_statistic),
                   .max_stddev = settings.get("MAX_STDDEV", parse_share),
                   .report_only = settings.gathered("REPORT_ONLY")};
  if (nature.has("UNIT")) column.unit = nature.text("UNIT");
  for (const Layer* layer : nature.layers) {
    if (column.better) break;
    if (layer->has("LOWER_IS_BETTER")) column.better = Better::lower;
    if (layer->has("HIGHER_IS_BETTER")) column.better = Better::higher;
    if (layer->has("EXACT")) column.better = Better::exact;
  }
  for (const Layer* layer : settings.layers) add_limits(*layer, column);
  return column;
}

CountRule count_rule_from(const Settings& settings, const Layer& own) {
  const auto text = [&](std::string_view key) { return settings.text(key); };
  const bool chooses = own.has_any({"COUNT", "COUNT_JSON", "PRESET"});
  const auto choice = [&](std::string_view key) { return chooses ? own.text(key) : text(key); };
  return {choice("COUNT"),  text("EXPECT"),         choice("COUNT_JSON"),  text("HEADER"),
          choice("PRESET"), settings.list("WHERE"), settings.list("MARK"), text("RUN_LENGTH"),
          text("GROUP_BY"), settings.list("SHOW")};
}

Counted counted_from(const Settings& settings, const Layer& own, const Command& command) {
  Counted counted = {count_rule_from(settings, own)};
  if (!own.has("COMMAND")) {
    counted.file = file_setting(settings, "SCAN_FILE");
  } else if (own.has("SCAN_FILE")) {
    counted.file = os::resolve(command.working_directory, own.text("SCAN_FILE"));
  }
  return counted;
}

SelfReported self_reported_from(const Settings& settings, SelfReported::Reader reader,
                                const Command& command) {
  const std::string file = settings.text("OUTPUT_FILE");
  return {std::move(reader), file.empty() ? "" : os::resolve(command.working_directory, file),
          settings.gathered("EXCLUDE_ROWS"), settings.list("METRICS")};
}

/// The keyword by which a layer says what to read from a command. COUNT also stands for COUNT_JSON
/// and PRESET.
std::string_view reading_keyword(const Layer& layer) {
  if (layer.has_any({"COUNT", "COUNT_JSON", "PRESET"})) return "COUNT";
  for (const char* const keyword : {"FORMAT", "PARSE", "TRACE", "SUM", "MEASURE"}) {
    if (layer.has(keyword)) return keyword;
  }
  return "";
}

bool says_what_to_read(const Layer& layer) { return !reading_keyword(layer).empty(); }

Source source_for(std::string_view keyword, const Settings& settings, const Layer& own) {
  Source source = {.benchmark = settings.text("name"),
                   .metric = metric_name(own.text("METRIC")),
                   .rows = own.text("ROWS"),
                   .command = measured_command(settings, keyword == "TRACE"),
                   .prepare = command_from(settings, "PREPARE"),
                   .verify = settings.text("VERIFY"),
                   .same_output = settings.has("SAME_OUTPUT"),
                   .optional = settings.has("OPTIONAL"),
                   .sampling = sampling_from(settings),
                   .defaults = column_from(settings, {{&own}})};
  const std::string value = settings.text(keyword);
  if (keyword == "COUNT") {
    const Counted counted = counted_from(settings, own, source.command);
    if (!counted.file.empty() && !own.has("COMMAND")) source.command.words.clear();
    // A METRIC's own COMMAND prints text to count, and not the benchmark's answer. So the
    // benchmark's VERIFY doesn't apply to it.
    if (own.has("COMMAND") && own.has("METRIC")) source.verify = own.text("VERIFY");
    // A count is the same every time.
    source.sampling.trials = source.sampling.max_rounds = 1;
    source.kind = counted;
  } else if (keyword == "FORMAT") {
    source.kind = self_reported_from(settings, ToolFormat{value}, source.command);
  } else if (keyword == "PARSE") {
    source.kind = self_reported_from(
        settings, LinePattern{value, settings.text("ROW"), settings.text("THOUSANDS_SEPARATOR")},
        source.command);
  } else if (keyword == "TRACE") {
    source.kind = self_reported_from(settings, Replay(), source.command);
  } else if (keyword == "SUM") {
    source.kind = Summed{value};
  } else {
    Words names = value.empty() ? Words{"wall"} : settings.list("MEASURE");
    if (own.has("METRIC")) names.resize(1);
    source.kind = Measured{std::move(names)};
  }
  return source;
}

/// The file that a command's first word names, without any emulator.
std::string file_to_weigh(const Settings& settings, Command command) {
  const std::vector<std::string> words = settings.list("COMMAND");
  const std::string word = words.empty() ? settings.text("program") : words[0];
  const std::vector<Record>& records = settings.holder("binary_dir").records;
  for (std::size_t i = 0; i + 1 < records.size(); ++i) {
    if (records[i].key == "archive" && records[i].value == word) return records[i + 1].value;
  }
  const auto is_target = [&](const Record& record) {
    return (record.key == "target" || record.key == "target_file") && record.value == word;
  };
  // `env`, `sh` or `taskset` would be weighed in place of the program that it starts.
  if (words.size() > 1 && std::ranges::none_of(records, is_target)) {
    fail(
        "MEASURE size can't tell which file to read, since {} is no target and may only start "
        "the program. Give the size a benchmark whose COMMAND is the target or the file alone",
        word);
  }
  command.words = {expand_target(settings, word).back()};
  return os::resolve(command.working_directory,
                     os::find_program(command).value_or(command.words[0]));
}

/// A size is read from a file, so it is a source with nothing to run.
void set_size_apart(const Settings& settings, std::vector<Source>& sources) {
  auto* const measured = std::get_if<Measured>(&sources.back().kind);
  const auto is_size = [](const std::string& name) { return trim(name) == "size"; };
  if (measured == nullptr || std::erase_if(measured->measures, is_size) == 0) return;
  Source size = sources.back();
  size.kind = Measured{{"size"}, file_to_weigh(settings, size.command)};
  size.command = size.prepare = {};
  if (measured->measures.empty()) sources.pop_back();
  sources.push_back(std::move(size));
}

/// `own` is the benchmark or one METRIC. What to read from a command is its own choice, else that
/// of the strongest layer that makes one.
std::vector<Source> sources_of(const Settings& settings, const Layer& own) {
  std::string_view keyword = reading_keyword(own);
  for (const Layer* layer : settings.layers) {
    if (!keyword.empty()) break;
    keyword = layer->has("MEASURE") ? "MEASURE" : reading_keyword(*layer);
    if (keyword == "SUM" || keyword == "TRACE") keyword = "";
  }
  if (keyword.empty()) keyword = "MEASURE";
  std::vector<Source> sources = {source_for(keyword, settings, own)};
  if (keyword != "MEASURE" && own.has("MEASURE")) {
    sources.push_back(source_for("MEASURE", settings, own));
  }
  set_size_apart(settings, sources);
  return sources;
}

bool runs_something(const Layer& metric) {
  return says_what_to_read(metric) ||
         metric.has_any({"COMMAND", "SCAN_FILE", "INPUT", "INPUT_FILE", "ENVIRONMENT", "WHERE",
                         "MARK", "RUN_LENGTH", "GROUP_BY", "REPS"});
}

/// A lone METRIC that describes a lone column also names it.
void attach_columns(const std::vector<Column>& columns, std::vector<Source>& own) {
  for (Source& source : own) source.columns = columns;
  if (columns.size() != 1 || own.size() != 1 || own[0].as<SelfReported>()) return;
  const Measured* const measured = own[0].as<Measured>();
  if (!measured || measured->measures.size() == 1) own[0].metric = columns[0].name;
}

}  // namespace

Command command_from(const Settings& settings, std::string_view keyword) {
  return command_of(settings, settings.list(keyword), settings.holder("binary_dir"));
}

Source probe_from(const Settings& settings) {
  const Layer& own = settings.holder("binary_dir");
  Source source = source_for("COUNT", settings, own);
  source.verify = own.text("VERIFY");
  source.optional = own.has("OPTIONAL");
  return source;
}

GrowthSpec growth_from(const Settings& settings) {
  const Layer& own = settings.holder("binary_dir");
  GrowthSpec growth = {probe_from(settings), {}, settings.get("GROWTH", parse_growth).value()};
  growth.source.kind = Measured{own.all("MEASURE")};
  growth.source.sampling = sampling_from(settings);
  std::set<long> sizes;
  for (const std::string& size : own.all("SIZES")) sizes.insert(parse_whole_number(size, 1));
  growth.sizes.assign(sizes.begin(), sizes.end());
  return growth;
}

std::vector<Source> sources_from(const Layer& environment, const std::vector<Layer>& metrics,
                                 const Layer& benchmark, const Layer& suite) {
  const bool has_command = benchmark.has_any({"COMMAND", "SOURCES", "SCAN_FILE"});
  std::vector<Source> of_metrics;
  std::vector<Column> columns;
  bool command_borrowed = false;
  bool reading_borrowed = false;
  for (const Layer& metric : metrics) {
    // What the benchmark reads from its own command says nothing about a METRIC's other command.
    Layer inherited = benchmark;
    if (has_command && metric.has("COMMAND")) {
      std::erase_if(inherited.records, [](const Record& record) {
        return Layer{{record}}.has_any({"COUNT", "COUNT_JSON", "PRESET", "EXPECT", "HEADER",
                                        "WHERE", "MARK", "RUN_LENGTH", "GROUP_BY", "SCAN_FILE",
                                        "FORMAT", "PARSE", "ROW", "THOUSANDS_SEPARATOR",
                                        "OUTPUT_FILE", "METRICS"});
      });
    }
    const Settings settings = {{&environment, &metric, &inherited, &suite}};
    if (runs_something(metric)) {
      if (!metric.has_any({"COMMAND", "SUM"})) {
        command_borrowed = true;
        reading_borrowed = reading_borrowed || !says_what_to_read(metric);
      }
      for (Source& source : sources_of(settings, metric)) of_metrics.push_back(std::move(source));
    } else {
      columns.push_back(column_from(settings, {{&metric, &benchmark}}));
      if (metric.has("ROWS")) columns.back().rows = metric.text("ROWS");
    }
  }
  std::vector<Source> sources;
  // If the benchmark's command or reading keyword is there only for its METRICs to inherit, the
  // benchmark gets no source of its own.
  const bool own_wanted =
      !columns.empty() || !(says_what_to_read(benchmark) ? reading_borrowed : command_borrowed);
  if (benchmark.has_any({"TRACE", "SUM"}) || (has_command && own_wanted)) {
    sources = sources_of({{&environment, &benchmark, &suite}}, benchmark);
    attach_columns(columns, sources);
  }
  sources.insert(sources.end(), of_metrics.begin(), of_metrics.end());
  if (benchmark.has("SAME_OUTPUT") && std::ranges::none_of(sources, &Source::prints_an_answer))
    fail("SAME_OUTPUT needs a command that Benchgate measures, and not one that prints figures");
  return sources;
}

}  // namespace benchgate::spec
