#include "model/reason.h"

#include <algorithm>

namespace benchgate {
namespace {

constexpr std::string_view reason_codes[] = {"no_value",
                                             "report_only",
                                             "no_direction",
                                             "zero_time",
                                             "unsettled",
                                             "other_method",
                                             "other_unit",
                                             "not_a_check",
                                             "over_budget",
                                             "from_zero",
                                             "one_sided",
                                             "left_running",
                                             "follows_time",
                                             "worse_than_baseline",
                                             "count_rose",
                                             "count_fell",
                                             "other_machine",
                                             "other_config",
                                             "other_compiler",
                                             "slower_host",
                                             "no_baseline",
                                             "no_history",
                                             "imported",
                                             "unchanged",
                                             "not_in_reference",
                                             "only_in_reference",
                                             "todays_benchmark",
                                             "own_sources_ran",
                                             "slower_with_own_files",
                                             "unsure_with_own_files",
                                             "only_as_they_stand",
                                             "only_candidates_files",
                                             "shared_code",
                                             "only_shared_code",
                                             "cannot_run_there",
                                             "other_work",
                                             "other_files",
                                             "reference_failed",
                                             "reference_lost_runs",
                                             "out_of_time",
                                             "over_half_the_limit",
                                             "median_of_pairs",
                                             "more_slow_runs",
                                             "fewer_slow_runs",
                                             "mean_decides",
                                             "rare_stalls_unseen",
                                             "system_lacks",
                                             "namesakes",
                                             "precise",
                                             "imprecise",
                                             "other_output",
                                             "accepted",
                                             "accepts_up_to",
                                             "how_to_accept",
                                             "across_layouts",
                                             "too_few_layouts",
                                             "no_time_for_layouts",
                                             "layouts_cut_short",
                                             "exceeds_any_layout",
                                             "nothing_to_link",
                                             "link_failed",
                                             "layout_unused",
                                             "has_causes",
                                             "no_clear_cause",
                                             "of_whole_program",
                                             "went_to_waiting",
                                             "went_to_page_faults",
                                             "went_to_kernel",
                                             "stripped",
                                             "not_reproduced",
                                             "not_explained",
                                             "cannot_share",
                                             "coarse_cpu_clock",
                                             "short_runs",
                                             "needs_prepare",
                                             "program_waits",
                                             "waits_more_often",
                                             "several_cores",
                                             "own_clock",
                                             "footprints_differ",
                                             "copies_clash",
                                             "disturbed_by_sharing",
                                             "erratic_alone",
                                             "cache_rivals"};
static_assert(std::size(reason_codes) == static_cast<std::size_t>(Why::cache_rivals) + 1);

}  // namespace

std::string_view to_string(Why why) { return reason_codes[static_cast<int>(why)]; }

std::optional<Why> parse_why(std::string_view code) {
  const auto* const found = std::ranges::find(reason_codes, code);
  if (found == std::end(reason_codes)) return std::nullopt;
  return static_cast<Why>(found - reason_codes);
}

}  // namespace benchgate
