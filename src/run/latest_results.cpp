#include "run/latest_results.h"

#include "model/error.h"
#include "model/portable_name.h"
#include "os/file_tree.h"
#include "reference/git.h"
#include "run/whole_run.h"
#include "spec/records.h"

namespace benchgate::run {
namespace {

constexpr const char* code_file = "code";
constexpr const char* terms_file = "terms";

/// Changes with the commit, with any file that differs from it, and with the benchmarks' programs.
std::string mark_of_code(const spec::Catalog& project) {
  std::string marks = reference::find_commit(project.source_dir, "HEAD").value_or("");
  reference::Paths files;
  if (!marks.empty()) {
    const reference::Path root = reference::repository_root(project.source_dir);
    for (const std::string& entry :
         reference::git_list(root, {"status", "--porcelain", "-z", "--no-renames", "-uall"})) {
      const reference::Path path = root / entry.substr(std::string_view("XY ").size());
      if (!reference::lies_in(path, project.binary_dir)) files.insert(path);
    }
  }
  const spec::Layer targets = {spec::read_records(project.specs + "/targets")};
  for (const std::string& file : targets.all("file")) files.insert(file);
  for (const reference::Path& file : files) {
    const os::FileStatus status = os::status_of(file).value_or(os::FileStatus());
    marks += fmt::format("{} {} {}\n", file.native(), status.size, status.modified_ns);
  }
  return fmt::format("{:x}", stable_hash(marks));
}

std::string kept_folder(const Project& project) { return project.binary_dir + "/benchgate/latest"; }

}  // namespace

void note_present_code(const Context& context) {
  os::write_file(context.folder.file(code_file), mark_of_code(context.project));
}

void keep_as_latest(const Context& context, const Results& whole_run) {
  const auto code = os::try_read(context.folder.file(code_file));
  if (!code) return;
  std::string terms = fmt::format("{} {} {} {}", context.project.specs, whole_run.against,
                                  to_string(context.settings.mode), context.settings.profile);
  for (const auto& [name, value] : whole_run.overrides) terms += fmt::format(" {}={}", name, value);
  const os::FileLock lock(context.project.binary_dir + "/benchgate/report.lock");
  const results::RunFolder kept(kept_folder(context.project));
  if (os::try_read(kept.file(code_file)) != code || os::try_read(kept.file(terms_file)) != terms)
    os::remove_all(kept_folder(context.project));
  context.folder.copy_results_to(kept);
  os::write_file(kept.file(terms_file), terms);
  os::write_file(kept.file(code_file), *code);
}

Results latest_results(const std::string& build_folder) {
  const auto last_run = results::RunFolder::latest(build_folder);
  if (!last_run) fail("no benchmark has run in {}; --latest takes a build directory", build_folder);
  const spec::Catalog& project = last_run->second;
  const os::FileLock lock(project.binary_dir + "/benchgate/report.lock");
  const results::RunFolder kept(kept_folder(project));
  if (os::try_read(kept.file(code_file)) != mark_of_code(project))
    fail("no benchmark has run in {} since the code last changed; run one", build_folder);
  Results results = collect_run(project, kept);
  const Results last = kept.load(results::final_key).value_or(Results());
  results.against = last.against;
  results.mode = last.mode;
  results.overrides = last.overrides;
  results.gate_changes = last.gate_changes;
  return results;
}

}  // namespace benchgate::run
