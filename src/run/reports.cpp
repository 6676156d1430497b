#include "run/reports.h"

#include "os/file.h"
#include "os/system.h"
#include "report/markdown.h"
#include "store/results_json.h"

namespace benchgate::run {

void write_reports(const Results& results, const std::string& folder,
                   const std::optional<std::string>&, const std::vector<std::string>&) {
  const std::string markdown = report::format_markdown(results);
  os::write_file(os::resolve(folder, "results.json"), store::format_results(results));
  os::write_file(os::resolve(folder, "report.md"), markdown);
  if (const auto summary = os::environment("GITHUB_STEP_SUMMARY")) {
    os::append_file(*summary, markdown + '\n');
  }
}

}  // namespace benchgate::run
