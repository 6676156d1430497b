// Why a figure has its verdict, as a value. report/reasons.cpp has the words for each.
#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace benchgate {

/// results.json holds these by name, so a name never changes. docs/lookup/files.md lists them.
enum class Why {
  // What keeps any figure from being judged
  no_value,
  report_only,
  no_direction,
  zero_time,
  unsettled,
  other_method,
  other_unit,
  not_a_check,
  over_budget,
  // Remarks on a verdict
  from_zero,
  one_sided,
  left_running,
  follows_time,
  // Against a baseline or a history
  worse_than_baseline,
  count_rose,
  count_fell,
  other_machine,
  other_config,
  other_compiler,
  slower_host,
  no_baseline,
  no_history,
  imported,
  // Against a reference
  unchanged,
  not_in_reference,
  only_in_reference,
  todays_benchmark,
  own_sources_ran,
  slower_with_own_files,
  unsure_with_own_files,
  only_as_they_stand,
  only_candidates_files,
  shared_code,
  only_shared_code,
  cannot_run_there,
  other_work,
  other_files,
  reference_failed,
  reference_lost_runs,
  out_of_time,
  over_half_the_limit,
  median_of_pairs,
  more_slow_runs,
  fewer_slow_runs,
  mean_decides,
  rare_stalls_unseen,
  system_lacks,
  namesakes,
  precise,
  imprecise,
  other_output,
  accepted,
  accepts_up_to,
  how_to_accept,
  // Layouts
  across_layouts,
  too_few_layouts,
  no_time_for_layouts,
  layouts_cut_short,
  exceeds_any_layout,
  nothing_to_link,
  link_failed,
  layout_unused,
  // Where the change went
  has_causes,
  no_clear_cause,
  of_whole_program,
  went_to_waiting,
  went_to_page_faults,
  went_to_kernel,
  stripped,
  not_reproduced,
  not_explained,
  // Why `PAIRING auto` chose its method
  cannot_share,
  coarse_cpu_clock,
  short_runs,
  needs_prepare,
  program_waits,
  waits_more_often,
  several_cores,
  own_clock,
  footprints_differ,
  copies_clash,
  disturbed_by_sharing,
  erratic_alone,
  cache_rivals,
};

std::string_view to_string(Why why);
std::optional<Why> parse_why(std::string_view code);

struct Reason {
  Why why = Why::no_value;
  /// The names and numbers that its sentence needs.
  std::vector<std::string> facts;

  /// Whether it says that MAX_TIME or BENCHGATE_BUDGET ran out.
  [[nodiscard]] bool is_time_limit() const {
    return why == Why::out_of_time || why == Why::over_budget;
  }

  bool operator==(const Reason&) const = default;
};

}  // namespace benchgate
