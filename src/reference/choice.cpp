#include "reference/choice.h"

#include "os/file.h"
#include "spec/records.h"

namespace benchgate::reference {

std::optional<std::string> default_against(const std::string& folder, bool has_arguments) {
  if (has_arguments && find_commit(folder, "HEAD")) return std::string(this_work_tree);
  return natural_base(folder);
}

ReferenceChoice::ReferenceChoice(const Project& project, const std::string& against)
    : against_(against), memory_(Path(project.binary_dir) / "benchgate/snapshots/measured") {
  const bool is_ref = against != this_work_tree && against != previous_work_tree;
  ReferenceCommit found = require_commit(project.source_dir, is_ref ? against : "HEAD");
  commit_ = std::move(found.hash);
  label = std::move(found.label);
}

Revision ReferenceChoice::beside(const Revision& candidate) {
  if (against_ == this_work_tree) {
    label = "this work tree";
    return candidate;
  }
  if (against_ != previous_work_tree) return {commit_};
  const std::optional<Revision> previous = last_other_than(candidate);
  label = previous ? "the work tree as it was last measured"
                   : label + ", since no other state has been measured yet";
  return previous.value_or(Revision{commit_});
}

std::optional<Revision> ReferenceChoice::last_other_than(const Revision& candidate) const {
  if (!os::exists(memory_)) return std::nullopt;
  for (const spec::Layer& state : spec::layers_from(spec::read_records(memory_), "commit")) {
    Revision revision = {state.text("commit")};
    for (const spec::Layer& part : spec::layers_from(state.records, "folder"))
      revision.trees[part.text("folder")] = part.text("tree");
    if (revision.trees != candidate.trees) return revision;
  }
  return std::nullopt;
}

void ReferenceChoice::remember(const Revision& candidate) const {
  std::vector<spec::Record> records;
  for (const std::optional<Revision>& state :
       {std::optional(candidate), last_other_than(candidate)}) {
    if (!state) continue;
    records.push_back({"commit", state->commit});
    for (const auto& [folder, tree] : state->trees)
      records.insert(records.end(), {{"folder", folder}, {"tree", tree}});
  }
  os::write_file(memory_, spec::format_records(records));
}

}  // namespace benchgate::reference
