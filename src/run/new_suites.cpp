#include "run/new_suites.h"

#include "reference/choice.h"
#include "spec/records.h"

namespace benchgate::run {
namespace {

std::string mark_of_a_save(const Project& project, const std::string& suite) {
  return fmt::format("{}/benchgate/saved/{}", project.binary_dir, suite);
}

std::vector<spec::Record> ask_for_new_suites(const spec::Catalog& project,
                                             const RunSettings& settings) {
  std::vector<const SuiteSpec*> lacking;
  for (const Project::Suite& each : project.suites) {
    if (project.suite_layer(each.name).has_any({"BASELINE", "NO_BASELINE"})) continue;
    const SuiteSpec& suite = project.suite_spec(each.name);
    if (!os::exists(suite.baseline) && !os::exists(mark_of_a_save(project, suite.name)))
      lacking.push_back(&suite);
  }
  if (lacking.empty()) return {};
  const auto against =
      reference::default_against(project.source_dir, !settings.reference_arguments.empty());
  if (!against) return {};
  const reference::Path root = reference::repository_root(project.source_dir);
  std::vector<spec::Record> records = {{"against", *against}};
  for (const SuiteSpec* suite : lacking) {
    if (reference::lies_in(suite->baseline, root) &&
        !reference::was_ever_tracked(root, suite->baseline))
      records.push_back({"suite", suite->name});
  }
  return records;
}

}  // namespace

void find_new_suites(const spec::Catalog& project, const results::RunFolder& folder,
                     RunSettings& settings) {
  if (settings.mode != Mode::check || !settings.against.empty() || !settings.profile.empty() ||
      !settings.history_compare.empty()) {
    return;
  }
  const std::string file = folder.file("new-suites");
  if (!os::exists(file))
    os::write_file(file, spec::format_records(ask_for_new_suites(project, settings)));
  const spec::Layer found = {spec::read_records(file)};
  settings.against_for_new_suites = found.text("against");
  for (const std::string& suite : found.all("suite")) settings.new_suites.insert(suite);
}

void note_saved_baseline(const Project& project, const std::string& suite) {
  os::write_file(mark_of_a_save(project, suite), "");
}

std::string note_on_new_suite(const std::string& suite, const std::string& reference) {
  return fmt::format("the suite {} has no stored figures, so it is compared with {}", suite,
                     reference);
}

}  // namespace benchgate::run
