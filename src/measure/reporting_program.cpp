#include "measure/reporting_program.h"

#include <algorithm>
#include <cmath>

#include "formats/formats.h"
#include "formats/parse_lines.h"
#include "measure/plan.h"
#include "model/console_only.h"
#include "model/text.h"

namespace benchgate::measure {
namespace {

formats::ParseRules parse_rules_of(const Source& source, const LinePattern& lines) {
  formats::ParseRules rules = {lines.pattern,
                               lines.row_template,
                               {},
                               source.as<SelfReported>()->excluded_rows,
                               lines.thousands_separator};
  const auto declare = [&](const std::string& name, const Column& column) {
    rules.declared.push_back(
        {name, column.unit.value_or(""), column.better.value_or(Better::unknown)});
  };
  for (const Column& column : source.columns) declare(column.name, column);
  if (!source.metric.empty() || source.defaults.unit || source.defaults.better) {
    declare(source.metric, source.defaults);
  }
  return rules;
}

/// Whether the declaration could make a counter of unknown direction a judged one.
bool gives_a_direction(const Source& source) {
  const auto gives = [](const Column& column) { return column.better || column.unit; };
  return gives(source.defaults) || std::ranges::any_of(source.columns, gives);
}

/// A METRIC is one column: the one of its name, else the main one under that name.
void keep_one_column(Reading& reading, const std::string& name) {
  std::string chosen = reading[0].metric.name;
  for (const std::string& wanted : {std::string("time_ms"), name}) {
    for (const Figure& figure : reading) {
      if (figure.metric.name == wanted) chosen = wanted;
    }
  }
  std::erase_if(reading, [&](const Figure& figure) {
    return figure.metric.name != chosen && figure.verdict != Verdict::error;
  });
  for (Figure& figure : reading) figure.metric.name = name;
}

}  // namespace

ReportingProgram::ReportingProgram(Source source, Executor& executor, Pace pace)
    : source_(std::move(source)),
      report_(std::get<SelfReported>(source_.kind)),
      format_(source_.as<ToolFormat>()),
      executor_(executor),
      brief_(pace == Pace::brief && !source_.only_case().empty()),
      judges_counters_(times_one_loop() && gives_a_direction(source_)) {}

bool ReportingProgram::times_one_loop() const {
  const auto harness = harness_of(source_);
  return harness && harness->traits.times_one_loop;
}

ReportingProgram& ReportingProgram::after_short_run() {
  if (!judges_counters_ || short_run_) return *this;
  short_run_.emplace();
  if (!has_cases(source_, executor_)) return *this;
  ReportingProgram quick(source_, executor_, brief_ ? Pace::brief : Pace::full);
  quick.source_.sampling.min_time = Milliseconds(1);
  quick.short_run_.emplace();
  for (const Figure& figure : quick.sample()) {
    if (const auto counter = quick.counter_in(figure)) short_run_->emplace(figure.name(), *counter);
  }
  return *this;
}

std::optional<ReportingProgram::Counter> ReportingProgram::counter_in(const Figure& figure) const {
  const auto row = iterations_by_row_.find(figure.row);
  // What has a direction by its name is a time, a rate or a mean.
  if (row == iterations_by_row_.end() || !figure.value || figure.metric.better != Better::unknown) {
    return std::nullopt;
  }
  return Counter{std::abs(*figure.value), static_cast<double>(row->second)};
}

void ReportingProgram::withhold_sums(Reading& reading) {
  for (Figure& figure : reading) {
    const auto counter = counter_in(figure);
    const auto earlier = short_run_.value().find(figure.name());
    if (!counter || earlier == short_run_->end()) continue;
    const auto [fewer, more] =
        std::minmax(*counter, earlier->second,
                    [](const Counter& a, const Counter& b) { return a.iterations < b.iterations; });
    // The counter is a sum if, by ratio, it is nearer to growing with the iterations than to
    // staying level.
    if (more.iterations > fewer.iterations &&
        more.value > fewer.value * std::sqrt(more.iterations / fewer.iterations)) {
      sums_.insert(figure.name());
    }
    if (!sums_.contains(figure.name()) || source_.described({figure})[0].only_for_show()) continue;
    figure.value = figure.stddev = std::nullopt;
    figure.samples.clear();
    figure.note =
        "it grows with the number of iterations, which differs from run to run; give the counter "
        "the flag benchmark::Counter::kAvgIterations";
  }
}

Reading ReportingProgram::sample() {
  Run run(*this);
  return run.finish(executor_.run(run.job()));
}

void ReportingProgram::share_iterations(ReportingProgram& other) {
  const auto can_fix = [](const ReportingProgram& side) {
    return side.brief_ &&
           harness_of(side.source_)->fixed_iterations(side.source_.command.words, 1).has_value();
  };
  if (!other.latest_) return;
  if (can_fix(*this) && can_fix(other)) {
    // The slower side's count, with which neither side's run is long.
    iterations_ = other.iterations_ =
        std::min(other.latest_->iterations, latest_.value_or(*other.latest_).iterations);
  } else if (const auto length = harness_of(source_)->aligned_length(*other.latest_)) {
    length_ = other.length_ = *length;
  }
}

std::vector<std::string> ReportingProgram::driven_words(const std::string& report_file) {
  std::vector<std::string> words = source_.command.words;
  const bool is_one_case = !format_->only_case.empty();
  const bool takes_flags =
      (is_one_case || harness_of(source_)->traits.needs_help) && has_cases(source_, executor_);
  const auto harness = harness_of(source_);
  if (is_one_case && takes_flags) {
    words = harness->only_case(words, format_->only_case, cases_of(source_, executor_));
  }
  if (iterations_) {
    words = harness->fixed_iterations(words, *iterations_).value_or(words);
  } else if (brief_) {
    words = harness->short_run(words, source_.sampling.min_time.value_or(length_));
  } else if (source_.sampling.min_time) {
    words = harness->lasting(words, *source_.sampling.min_time);
  }
  return harness->reporting_to(words, report_file);
}

ReportingProgram::Run::Run(ReportingProgram& program, bool watch_activity)
    : program_(program.after_short_run()),
      command_(program.source_.command),
      file_(program.report_.output_file),
      stale_(file_) {
  os::RunOptions options = {.watch_activity = watch_activity};
  if (file_.empty()) {
    options.on_stdout = os::collector(output_, command_);
    if (program.source_.as<LinePattern>() || program.has_format("phases"))
      options.on_stderr = os::collector(errors_, command_);
  }
  if (harness_of(program.source_)) {
    if (file_.empty()) file_ = scratch_.emplace().path() + "/report";
    command_.words = program.driven_words(file_);
  }
  invocation_.emplace(program.source_, command_, program.source_.sampling.reps.value_or(1), options,
                      program.executor_);
}

Reading ReportingProgram::Run::read_report(Clock clock) {
  if (!program_.report_.output_file.empty()) {
    if (!os::exists(file_)) fail("`{}` didn't write {}", shown_command(command_.words), file_);
    return program_.read(os::read_bytes(file_), file_, clock);
  }
  const std::string origin = "the output of " + os::file_name(program_.source_.command.words[0]);
  // A wrapper may drop Benchgate's flags and print the report instead.
  if (scratch_ && os::exists(file_)) return program_.read(os::read_bytes(file_), origin, clock);
  return program_.read(
      errors_.empty() ? output_ : decode_text(output_) + '\n' + decode_text(errors_), origin,
      clock);
}

Reading ReportingProgram::Run::finish(os::Outcome outcome, Clock clock) {
  // A replay that failed has said why, for each trace, in its results.
  if (program_.source_.as<Replay>() && output_.starts_with('{')) outcome.code = 0;
  // Catch2 and Go exit with a failure when one case does. The report says which, and why.
  if (program_.format_ != nullptr && outcome.end == os::Outcome::End::exited &&
      !outcome.succeeded()) {
    try {
      Reading reading = read_report(clock);
      if (std::ranges::any_of(reading, &Figure::failed)) return reading;
    } catch (const Error&) {
      throw RunFailed(job().command, outcome);
    }
  }
  invocation_->check(outcome);
  Reading reading = read_report(clock);
  for (Figure& figure : reading) {
    if (outcome.left_running) figure.reasons.push_back({Why::left_running});
  }
  return reading;
}

Reading ReportingProgram::parse(const std::string& text, const std::string& file, Clock clock) {
  if (const LinePattern* const lines = source_.as<LinePattern>()) {
    return formats::parse_lines(parse_rules_of(source_, *lines), text, file, source_.benchmark);
  }
  if (format_ == nullptr) {
    Reading reading = formats::read_replay_report(text, file);
    for (Figure& figure : reading) figure.row = source_.benchmark + '/' + figure.row;
    return reading;
  }
  Reading reading =
      formats::read_figures(format_->name, text, file, source_.benchmark,
                            {report_.kept_metrics, format_->only_case, clock == Clock::cpu});
  if ((brief_ || judges_counters_) && times_one_loop()) {
    const auto runs = harness_of(source_)->case_runs(text, file);
    if (brief_) latest_ = runs.size() == 1 ? std::optional(runs.begin()->second) : std::nullopt;
    for (const auto& [name, run] : runs) {
      const std::string row = source_.benchmark + '/' + name;
      iterations_by_row_[source_.rename_row ? source_.rename_row(row) : row] = run.iterations;
    }
  }
  return reading;
}

Reading ReportingProgram::read(const std::string& text, const std::string& file, Clock clock) {
  Reading reading;
  try {
    reading = parse(text, file, clock);
  } catch (const Error& error) {
    // A parser quotes the text that it stumbled on.
    fail("the report can't be read: {}", console_only(error.what()));
  }
  for (Figure& figure : reading) {
    if (source_.rename_row) figure.row = source_.rename_row(figure.row);
  }
  std::erase_if(reading, [&](const Figure& figure) {
    const bool kept = report_.kept_metrics.empty() || figure.verdict == Verdict::error ||
                      !figure.value || any_glob_matches(report_.kept_metrics, figure.metric.name);
    return !kept || any_glob_matches(report_.excluded_rows, figure.row);
  });
  if (reading.empty()) fail("EXCLUDE_ROWS and METRICS leave no figure of {}", file);
  if (!source_.metric.empty()) keep_one_column(reading, source_.metric);
  // Two sides that run as many iterations can be compared by any counter.
  if (judges_counters_ && !iterations_) withhold_sums(reading);
  return reading;
}

}  // namespace benchgate::measure
