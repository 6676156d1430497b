#include "report/reasons.h"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <cmath>
#include <set>

#include "model/text.h"
#include "report/wording.h"

namespace benchgate::report {
namespace {

/// {0}, {1} and {2} stand for the reason's facts.
std::string_view sentence_for(Why why) {
  switch (why) {
    case Why::no_value:
      return "there is no value to judge; make the program report one, or drop the row with "
             "EXCLUDE_ROWS";
    case Why::report_only: return "REPORT_ONLY: shown but not judged";
    case Why::no_direction:
      return "shown but not judged: it is not known whether lower or higher is better; give its "
             "METRIC the keyword LOWER_IS_BETTER or HIGHER_IS_BETTER";
    case Why::zero_time:
      return "the old value is 0, too short for the clock that took it, so the change has no "
             "percentage; set MIN_DELTA to the least time that matters, such as 0.1ms, or measure "
             "more work";
    case Why::unsettled:
      return "the spread never came within MAX_STDDEV, and the samples don't all lie on one side "
             "of the limit; set MAX_ROUNDS to 20, or compare with a commit by "
             "BENCHGATE_AGAINST=<git ref>";
    case Why::other_method:
      return "the old method is {0} and this run's is {1}, which don't compare; against a "
             "reference give the benchmark a WORKLOAD, and otherwise build the target bench-save";
    case Why::other_unit:
      return "the old value is in {0} and this run's in {1}, which don't compare; to replace a "
             "stored one, build the target bench-save";
    case Why::not_a_check: return "beyond its limit, but only a check fails on that";
    case Why::over_budget:
      return "its share of BENCHGATE_BUDGET ran out; raise that, or run this test alone without it";
    case Why::from_zero:
      return "the old value is 0, so the change has no percentage and only MIN_DELTA applies";
    case Why::one_sided:
      return "the spread never came within MAX_STDDEV, but all samples lie on one side of the "
             "limit";
    case Why::left_running:
      return "a process was left running when the {0} ended, and was killed, so its work was not "
             "measured; make the {0} wait for it";
    case Why::follows_time: return "it is worked out from {0}, and shares its verdict";
    case Why::worse_than_baseline:
      return "if this is intended, save a new baseline (target bench-save)";
    case Why::count_rose:
      return "an exact count rose; if this is intended, save a new baseline (target bench-save)";
    case Why::count_fell:
      return "an exact count fell; make sure that nothing needed was lost, then save a new "
             "baseline on purpose (target bench-save)";
    case Why::other_machine:
      return "the baseline is from another machine ({0}) than this run ({1}); set "
             "BENCHGATE_PROFILE=<name> and save one for this machine, or set "
             "BENCHGATE_AGAINST=<git ref>";
    case Why::other_config:
      return "the baseline is from the configuration {0}, and this run is {1}; configure with "
             "-DCMAKE_BUILD_TYPE={0}";
    case Why::other_compiler: return "the baseline was built with {0}, and this run with {1}";
    case Why::slower_host:
      return "it is {0} times as slow as its baseline, but this host is {1} times as slow as the "
             "one that saved it, by the yardstick's {2} job; set BENCHGATE_AGAINST=<git ref> to "
             "compare on this host";
    case Why::no_baseline:
      return "there is no baseline to judge it by; build the target bench-save, or set "
             "BENCHGATE_AGAINST=<git ref>";
    case Why::no_history:
      return "the history has no run of {0} to compare with; add one with "
             "BENCHGATE_HISTORY_SAVE={0}";
    case Why::imported: return "imported values are shown, not judged";
    case Why::unchanged: return "both sides are the same, so it was not measured";
    case Why::not_in_reference: return "the reference has nothing to compare it with";
    case Why::only_in_reference: return "only the reference declares it";
    case Why::todays_benchmark:
      return "the candidate's benchmark was used on both sides, with its {0}";
    case Why::own_sources_ran: return "the reference ran its own {0}, with the candidate's {1}";
    case Why::slower_with_own_files:
      return "with the candidate's {0} on both sides it is worse: {1} in the reference, and {2} "
             "now. List those files in WORKLOAD, and that comparison decides";
    case Why::unsure_with_own_files:
      return "with the candidate's {0} on both sides it could not be shown to be within its limit. "
             "List those files in WORKLOAD, and that comparison decides";
    case Why::only_as_they_stand:
      return "each side ran its own version of the benchmark's files, and the candidate's can't be "
             "used in the reference: {0}";
    case Why::only_candidates_files:
      return "the reference's own version of the benchmark's files doesn't build: {0}";
    case Why::shared_code: return "both sides have the same {0}, which lies outside the repository";
    case Why::only_shared_code:
      return "nothing in the repository differs, and a change to {0} can't be seen, since both "
             "sides share what lies outside it";
    case Why::cannot_run_there:
      return "the reference lacks this benchmark, and the candidate's can't be used there: {0}";
    case Why::other_work:
      return "the two sides do different work: the {0} is `{1}` in the reference, and `{2}` here. "
             "Give the benchmark a WORKLOAD, and both do the candidate's";
    case Why::other_files:
      return "the benchmark uses files that differ between the two sides: {0}. If they are its "
             "work, list them in WORKLOAD, and both sides get the candidate's";
    case Why::reference_failed: return "the reference failed: {0}";
    case Why::reference_lost_runs:
      return "{0} of the reference's runs failed and were left out; the last: {1}";
    case Why::out_of_time:
      return "MAX_TIME ran out with the limit still inside the interval; set MAX_TIME to {0}, or "
             "TOLERANCE to {1}";
    case Why::over_half_the_limit:
      return "time ran out with the slowdown proved to be over half the limit, and estimated "
             "beyond it";
    case Why::median_of_pairs:
      return "STATISTIC {0} doesn't apply against a reference: the verdict is about the median "
             "pair";
    case Why::more_slow_runs:
      return "the candidate has more slow runs: {0} in {2}, against the reference's {1}. The "
             "verdict is about the typical run; STATISTIC mean would count them";
    case Why::fewer_slow_runs:
      return "the reference has more slow runs: {1} in {2}, against the candidate's {0}. The "
             "verdict is about the typical run; STATISTIC mean would count them";
    case Why::mean_decides:
      return "the mean decides, because slow runs are lopsided: {0} of the candidate's {2}, and "
             "{1} of the reference's";
    case Why::rare_stalls_unseen:
      return "this is the mean of these runs; a stall that is rarer than one run in {0} may have "
             "missed them all";
    case Why::system_lacks: return "on this system, Benchgate does without {0}";
    case Why::namesakes:
      return "the number of cases called {0} went from {1} to {2}, so their order doesn't tell "
             "which is which; give each a name of its own, such as one with its parameter";
    case Why::precise: return "";
    case Why::imprecise:
      return "time ran out before a precision of {0}; it reached {1}. Raise MAX_TIME for more";
    case Why::other_output:
      return "its output has changed at line {0}: the reference printed {1}, and the candidate "
             "{2}. SAME_OUTPUT makes that an error";
    case Why::accepted: return "accepted up to {0}: {1}";
    case Why::accepts_up_to: return "a commit accepts up to {0}";
    case Why::how_to_accept: return "Benchgate-Accept: {0} {1} <reason>";
    case Why::across_layouts: return "{0} as linked, {1} across {2} layouts";
    case Why::too_few_layouts:
      return "too few layouts to decide: a link takes {0} s, and linking may take {1} s in all; "
             "set MAX_TIME to over twice that, or LAYOUTS off to judge the programs as linked";
    case Why::no_time_for_layouts:
      return "judged as linked, because too few layouts fit: a link takes {0} s, and linking may "
             "take {1} s in all; a MAX_TIME of over twice that allows more";
    case Why::layouts_cut_short:
      return "judged as linked, because {0} left too little time for layouts";
    case Why::exceeds_any_layout:
      return "judged as linked: there was time for too few layouts, but no layout "
             "makes a program {0} times as slow";
    case Why::nothing_to_link:
      return "judged as linked, in one layout: it runs nothing that both builds can link again";
    case Why::link_failed:
      return "judged as linked, in one layout, because it can't be linked again: {0}";
    case Why::layout_unused:
      return "judged as linked, in one layout, because it reaches {0} by a path of its own; give "
             "that path in COMMAND or ENVIRONMENT";
    case Why::has_causes: return "where it went:";
    case Why::no_clear_cause:
      return "no function stands out from the noise: the change is spread over many, or is small";
    case Why::of_whole_program:
      return "the profile is of the whole program, so a function may belong to another of its rows";
    case Why::went_to_waiting: return "about {0} of the added time went into waiting";
    case Why::went_to_page_faults:
      return "about {0} of the added time went into page faults, on memory that is newly touched";
    case Why::went_to_kernel:
      return "about {0} of the added time went into the kernel, in system calls";
    case Why::stripped:
      return "a stripped file has no names to give; link it without -s, and don't strip it";
    case Why::not_reproduced:
      return "no cause is named, because the change did not show while the two versions were "
             "profiled";
    case Why::not_explained: return "the cause could not be found: {0}";
    case Why::coarse_cpu_clock: return "alternate, because this system counts CPU time in ticks";
    case Why::own_clock:
      return "alternate, because the case reports a figure that is not from its CPU time";
    case Why::cannot_share:
      return "alternate, because this system can't keep two programs to one core and watch their "
             "threads";
    case Why::short_runs: return "alternate, because a run is too short to interleave";
    case Why::needs_prepare: return "alternate, because each run needs its PREPARE";
    case Why::program_waits: return "alternate, because the program waits";
    case Why::waits_more_often: return "alternate, because the candidate waits more often";
    case Why::several_cores: return "alternate, because the program uses several cores";
    case Why::footprints_differ:
      return "alternate, because the two versions touch different amounts of memory";
    case Why::copies_clash: return "alternate, because two copies can't run at once: {0}";
    case Why::disturbed_by_sharing:
      return "alternate, because side by side a version's time changed by {0}";
    case Why::erratic_alone:
      return "shared-core, because the time alone is erratic; side by side a version's time "
             "changed by {0}";
    case Why::cache_rivals: return "alternate, because the two versions compete for the cache";
  }
  return "";
}

std::string in_words(Reason reason) {
  // A results.json that was edited may lack some facts.
  if (reason.why == Why::out_of_time && reason.facts.empty()) reason.facts = {"more", "more"};
  reason.facts.resize(3, "?");
  return fmt::format(fmt::runtime(sentence_for(reason.why)), reason.facts[0], reason.facts[1],
                     reason.facts[2]);
}

}  // namespace

std::string cause_line(const Figure& figure, const Cause& cause) {
  const std::string what = fmt::format("{}{} in {}", cause.change > 0 ? "+" : "",
                                       with_unit(figure, cause.change), cause.function);
  const auto& [file, line] = cause.location;
  return file.empty() ? what : fmt::format("{}:{}: note: {}", file, std::max(line, 1), what);
}

std::string findings(const Figure& figure) {
  std::vector<std::string> lines;
  if (!figure.note.empty()) lines.push_back(figure.note);
  for (const Reason& reason : figure.reasons) {
    if (reason.why == Why::how_to_accept || reason.why == Why::precise) continue;
    const bool has_gains = reason.why == Why::has_causes && figure.passed();
    lines.push_back(has_gains ? "where it was gained:" : in_words(reason));
    if (reason.why != Why::has_causes || !figure.attribution) continue;
    for (const Cause& cause : figure.attribution->causes) {
      lines.push_back(cause_line(figure, cause));
    }
  }
  return join(lines, "\n");
}

std::string how_to_accept(std::span<const Figure> figures) {
  std::vector<std::string> trailers;
  std::set<std::string> said;
  for (const Figure& figure : figures) {
    const auto reason = std::ranges::find(figure.reasons, Why::how_to_accept, &Reason::why);
    if (reason == figure.reasons.end()) continue;
    std::string trailer = in_words(*reason);
    if (said.insert(trailer).second) trailers.push_back(std::move(trailer));
  }
  if (trailers.empty()) return "";
  return fmt::format("if this is intended, end a commit message with {}:\n  {}",
                     trailers.size() == 1 ? "this line" : "these lines", join(trailers, "\n  "));
}

std::string explanation(const Figure& figure) {
  const std::string found = findings(figure);
  const std::string advice = how_to_accept({&figure, 1});
  return found + (found.empty() || advice.empty() ? "" : "\n") + advice;
}

bool needs_explanation(const Figure& figure) {
  if (figure.has(Why::follows_time)) return false;
  const bool moved_as_linked =
      figure.paired && std::abs(figure.paired->as_linked) > figure.limits.tolerance;
  return figure.failed() || figure.verdict == Verdict::unjudged || moved_as_linked ||
         figure.attribution ||
         std::ranges::any_of(
             std::array{Why::left_running, Why::median_of_pairs, Why::more_slow_runs,
                        Why::fewer_slow_runs, Why::mean_decides, Why::reference_lost_runs,
                        Why::reference_failed, Why::cannot_run_there, Why::other_files,
                        Why::todays_benchmark, Why::own_sources_ran, Why::only_as_they_stand,
                        Why::only_candidates_files, Why::shared_code, Why::imprecise,
                        Why::other_output, Why::not_explained, Why::not_reproduced},
             [&](Why why) { return figure.has(why); });
}

}  // namespace benchgate::report
