#include "run/guards/guard.h"

#include "measure/counts.h"
#include "measure/invocation.h"
#include "measure/sources.h"
#include "model/console_only.h"
#include "model/text.h"
#include "run/fixtures.h"
#include "run/guards/figure_guards.h"
#include "run/guards/growth_guard.h"
#include "spec/catalog.h"

namespace benchgate::run {
namespace {

GuardResult check_command(const Context& context, const GuardSpec& guard) {
  const Source& probe = guard.growth ? guard.growth->source : guard.probe.value();
  if (guard.optional && !probe.command.empty() && !os::find_program(probe.command)) {
    return {.passed = true,
            .skipped = true,
            .message = "OPTIONAL, and its program is missing: " + probe.command.words[0]};
  }
  if (guard.growth) return check_growth(*guard.growth, context.executor);
  if (probe.as<Counted>()->rule.empty()) {
    measure::Invocation(probe, probe.command, probe.sampling.reps.value_or(1), {}, context.executor)
        .run();
    return {.passed = true,
            .message = fmt::format("`{}` succeeded", shown_command(probe.command.words))};
  }
  const scan::Count count = measure::take_count(probe, context.executor);
  Figure figure = measure::blank_figures(probe)[0];
  figure.value = static_cast<double>(count.value);
  const std::string shown = count.shown.empty() ? "" : " (" + count.shown_text() + ')';
  GuardResult result = check_bounds(guard, figure, fmt::format("counted {}{}", count.value, shown));
  if (!result.passed && !count.places.empty()) result.message += '\n' + count.places;
  return result;
}

}  // namespace

Results run_guard(const Context& context, const std::string& id) {
  const Declaration declared = context.project.header(id);
  GuardResult result = {declared.suite, declared.name, false, false,
                        "the runner was killed before the guard ended"};
  context.folder.store(id, {.guards = {result}});
  Results results;
  try {
    const GuardSpec guard = context.candidate().guard(id);
    require_setup(context, guard.suite);
    // A server is slow for as long as its files are watched.
    if (!guard.probe)
      os::stop_watching(context.sides().candidate.set_up_trace(guard.suite + ".suite"));
    Stage stage(context);
    result = guard.probe || guard.growth ? check_command(context, guard)
                                         : check_figures(context, guard, stage);
    results.problems = stage.leave();
    if (!result.passed && !guard.message.empty()) result.message += '\n' + guard.message;
  } catch (const measure::SystemLacks& lack) {
    result = {.passed = true, .skipped = true, .message = lack.what()};
  } catch (const Error& error) {
    result.message = error.what();
  }
  result.suite = declared.suite;
  result.name = declared.name;
  results.guards = {result};
  context.folder.store(id, results);
  return results;
}

void require_guards(const Context& context, const std::string& suite) {
  for (const std::string& id : context.project.suite(suite)->guard_ids) {
    if (!context.project.guard(id).probe) continue;
    const auto stored = context.folder.load(id);
    const GuardResult guard = (stored ? *stored : run_guard(context, id)).guards[0];
    if (!guard.passed) {
      fail("REFUSING to time it, as the guard {} failed: {}", guard.name, guard.message);
    }
  }
}

}  // namespace benchgate::run
