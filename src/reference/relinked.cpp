#include "reference/relinked.h"

#include <algorithm>
#include <set>
#include <span>

#include "os/file_tree.h"
#include "os/linked_file.h"
#include "reference/build_commands.h"
#include "reference/build_view.h"
#include "reference/footprint.h"
#include "reference/linker.h"

namespace benchgate::reference {
namespace {

using measure::BothSides;
using measure::candidate_side;
using measure::reference_side;
using measure::Version;

/// The rule that links the file, or the one whose output it is a copy of.
auto rule_behind(const Path& file, const std::map<Path, Command>& rules) {
  if (rules.contains(file)) return rules.find(file);
  const auto size_of = [](const Path& path) {
    return os::status_of(path).value_or(os::FileStatus()).size;
  };
  return std::ranges::find_if(rules, [&, size = size_of(file)](const auto& rule) {
    return size_of(rule.first) == size && os::load_alike(file, rule.first);
  });
}

class Relinked : public measure::Layouts {
 public:
  Relinked(BothSides<LinkedBuild> builds, const Path& folder, measure::Executor& executor)
      : builds_(std::move(builds)),
        executor_(executor),
        folder_(real(folder)),
        lock_(folder_ + ".lock"),
        scratch_(folder_ + "/in-use") {
    os::remove_all(scratch_);
  }
  Relinked(const Relinked&) = delete;
  ~Relinked() override {
    try {
      os::remove_all(scratch_);
    } catch (const Error&) {  // NOLINT(bugprone-empty-catch): the next run removes it.
    }
  }

  std::optional<Reason> prepare(const BothSides<std::vector<Source>>& sources,
                                Milliseconds allowance) override {
    if (!executor_.capabilities().look_into_programs) return Reason{Why::system_lacks, {"layouts"}};
    linker_.emplace(LayoutStore(folder_ + "/kept"), scratch_, allowance,
                    Twins{builds_[candidate_side].home, builds_[reference_side].home}, executor_);
    try {
      BothSides<os::UsedFiles> used;
      for (const Version side : {candidate_side, reference_side}) {
        used[side] = builds_[side].used;
        used[side].add(
            watch(std::span(sources[side]).subspan(used[side].was_traced ? 1 : 0)).files);
        if (!find_links(side, used[side])) return Reason{Why::nothing_to_link};
      }
      linker_->try_each_link();
      select({0, 0});
      for (const Version side : {candidate_side, reference_side}) {
        TracedRun run = watch_in_view(side, sources[side]);
        if (original_among(run.files.run)) {
          views_[side]->take_in_folders(used[side].opened);
          run = watch_in_view(side, sources[side]);
        }
        if (const auto missed = original_among(run.files.run))
          return Reason{Why::layout_unused, {*missed}};
        // A program may need what a later step adds to its file, and that is no fault of the
        // change.
        if (!run.failure.empty()) throw Error(run.failure);
      }
    } catch (const judge::OutOfTrials& end) {
      return end.why;
    } catch (const Error& error) {
      return Reason{Why::link_failed, {error.what()}};
    }
    return std::nullopt;
  }

  [[nodiscard]] Source laid_out(Version side, const Source& source) const override {
    return views_[side]->of(source);
  }

  [[nodiscard]] bool has_time_for(long layouts) const override {
    return linker_->has_time_for(layouts);
  }

  void select(const BothSides<long>& layouts) override { linker_->select(layouts); }

 private:
  TracedRun watch(std::span<const Source> sources) {
    TracedRun all;
    for (const Source& source : sources) {
      TracedRun run = trace_run(source, executor_);
      all.files.add(std::move(run.files));
      if (all.failure.empty()) all.failure = std::move(run.failure);
    }
    return all;
  }

  TracedRun watch_in_view(Version side, std::vector<Source> sources) {
    for (Source& source : sources) source = laid_out(side, source);
    return watch(sources);
  }

  /// False if the side's build links none of the files that were run.
  bool find_links(Version side, const os::UsedFiles& used) {
    const Project& project = *builds_[side].project;
    std::map<Path, Command> links;
    Paths paths;
    auto rules = BuildCommands(project).links;
    for (const auto& [place, file] : builds_[side].moved_programs) {
      if (const auto rule = rules.extract(real(file))) rules[real(place)] = rule.mapped();
    }
    std::vector<Path> pending(used.run.begin(), used.run.end());
    while (!pending.empty()) {
      const Path path = std::move(pending.back());
      pending.pop_back();
      const auto rule = rule_behind(path, rules);
      // One runner serves both sides.
      if (rule == rules.end() || path == os::own_executable() || !paths.insert(path).second)
        continue;
      // A PREPARE may copy it again.
      pending.push_back(rule->first);
      // Where the system lets nothing be watched, this is how a program's libraries are known.
      const Command& link = links[path] = rule->second;
      for (const std::string& word : link.words) {
        if (used.was_traced || os::file_name(word).find(".so") == word.npos) continue;
        pending.push_back(os::real_path(os::resolve(link.working_directory, word)));
      }
    }
    const BuildView& view = views_[side].emplace(
        scratch_ + (side == reference_side ? "/reference" : "/candidate"), project, paths);
    for (const auto& [path, link] : links) {
      if (side == candidate_side || !linker_->add_as_twin(path, view.place_of(path)))
        linker_->add(side, path, link, view.place_of(path));
    }
    return !paths.empty();
  }

  /// A file of a build's own that is still run in the view.
  [[nodiscard]] std::optional<std::string> original_among(const Paths& run) const {
    for (const Linker::File& file : linker_->files()) {
      for (const std::string& path : {file.path, file.twin}) {
        if (run.contains(path)) return path;
      }
    }
    return std::nullopt;
  }

  BothSides<LinkedBuild> builds_;
  measure::Executor& executor_;
  std::string folder_;
  os::FileLock lock_;
  std::string scratch_;
  BothSides<std::optional<BuildView>> views_;
  std::optional<Linker> linker_;
};

}  // namespace

std::unique_ptr<measure::Layouts> relinked(BothSides<LinkedBuild> builds, const Path& folder,
                                           measure::Executor& executor) {
  return std::make_unique<Relinked>(std::move(builds), folder, executor);
}

}  // namespace benchgate::reference
