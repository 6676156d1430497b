#include "reference/graft_check.h"

#include <algorithm>

#include "model/text.h"
#include "reference/folders.h"

namespace benchgate::reference {
namespace {

class SideCheck {
 public:
  SideCheck(const Workspace& reference, const Description& today, const GraftedProgram& program)
      : reference_(reference),
        today_(today),
        program_(program),
        root_(os::real_path(reference.root)),
        tree_(os::real_path(reference.tree)),
        sources_(sources_of(today.targets.at(program.name))),
        gone_(files_gone_since(root_, require_commit(reference.tree, "HEAD").hash)) {}

  void check() const {
    const std::string view = os::real_path(program_.view);
    for (const std::string& file : program_.compiled) {
      if (lies_in(file, view)) {
        require_the_benchmarks(root_ + file.substr(view.size()));
      } else if (lies_in(file, tree_)) {
        require_no_older_workload(root_ + file.substr(tree_.size()));
      } else if (reference_.tracked.has(file)) {
        fail("it reaches {} by a fixed path, and so has your version", file);
      }
    }
    for (const std::string& source : program_.linked) require_no_older_workload(source);
  }

 private:
  [[nodiscard]] bool is_workload(const std::string& file) const {
    return std::ranges::any_of(program_.workload,
                               [&](const std::string& path) { return lies_in(file, path); });
  }

  [[nodiscard]] std::string name_of(const std::string& file) const {
    return file.substr(root_.size() + 1);
  }

  void require_no_older_workload(const std::string& file) const {
    if (!is_workload(file) || !lies_in(file, root_) ||
        have_same_bytes(file, os::resolve(tree_, name_of(file)))) {
      return;
    }
    fail(
        "WORKLOAD holds {}, but the reference's own version comes with a library that the "
        "benchmark links; give that file to the benchmark's own target",
        name_of(file));
  }

  /// The reference lacks this file, but the project's code may only have moved there.
  void require_the_benchmarks(const std::string& file) const {
    if (is_workload(file) || (program_.is_driver && file == sources_.at(0))) return;
    const auto refuse = [&](const std::string& evidence) {
      fail(
          "{} {}, so it may be the very code to measure; if it is only the benchmark's, list it "
          "in WORKLOAD",
          name_of(file), evidence);
    };
    for (const auto& [old, renamed] : gone_) {
      const bool is_moved =
          renamed.empty() ? os::file_name(old) == os::file_name(file) : renamed == name_of(file);
      if (is_moved) refuse("seems to be the reference's " + old);
    }
    if (std::ranges::count(sources_, file) == 0 || lies_in(file, os::parent_folder(sources_[0]))) {
      return;
    }
    const std::vector<Target> benchmarked = reference_.candidate.project.targets();
    for (const auto& [name, target] : today_.targets) {
      if (std::ranges::count(benchmarked, name, &Target::name) == 0 &&
          std::ranges::count(sources_of(target), file) > 0) {
        refuse("is new, and is also a source of " + name);
      }
    }
  }

  const Workspace& reference_;
  const Description& today_;
  const GraftedProgram& program_;
  std::string root_;
  std::string tree_;
  std::vector<std::string> sources_;
  std::map<std::string, std::string> gone_;
};

}  // namespace

void require_right_sides(const Workspace& reference, const Description& today,
                         const GraftedProgram& program) {
  SideCheck(reference, today, program).check();
}

}  // namespace benchgate::reference
