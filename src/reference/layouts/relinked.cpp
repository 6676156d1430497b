#include "reference/layouts/relinked.h"

#include <algorithm>
#include <set>
#include <span>
#include <string>

#include "model/source.h"
#include "model/text.h"
#include "os/file.h"
#include "os/file_tree.h"
#include "os/linked_file.h"
#include "os/system.h"
#include "reference/footprint.h"
#include "reference/layouts/linker.h"
#include "reference/tools/build_commands.h"

namespace benchgate::reference {
namespace {

/// A view of a build in which some files are replaced. All the rest are links into the build, so a
/// program finds its libraries and its data as usual, and the build stays untouched.

class BuildView {
 public:
  /// `replaced` holds real paths. The caller puts a file at the `place_of` each.
  BuildView(Path folder, const Project& project, Paths replaced);

  [[nodiscard]] Path place_of(const Path& file) const { return rebased(file, "/", folder_); }

  /// At first only the replaced files' own paths lead into the view. From now on their folders'
  /// paths do too, such as a working directory, and so do those in the scripts among `opened`.
  void take_in_folders(const Paths& opened);

  /// The source with its paths moved into the view.
  [[nodiscard]] Source of(Source source) const;

 private:
  void mirror_folders_of(const Path& file);
  [[nodiscard]] bool leads_into_view(const Path& twin) const;
  [[nodiscard]] Command of(Command command) const;
  [[nodiscard]] MoveRule rule() const;

  Path folder_;
  Paths replaced_;
  /// The outermost folder to mirror. It holds the sources too, so that `../data` still works.
  Path top_;
  PathMap paths_;
  Paths mirrored_;
  bool takes_folders_ = false;
};

constexpr std::int64_t largest_script_bytes = 1 << 20;

BuildView::BuildView(Path folder, const Project& project, Paths replaced)
    : folder_(std::move(folder)), replaced_(std::move(replaced)) {
  const Path build = real(project.binary_dir);
  std::vector<Twins> roots = {{build, place_of(build)}};
  top_ = common_folder(real(project.source_dir), build);
  for (const Path& file : replaced_) {
    top_ = common_folder(top_, file);
    const Path own_folder = file.parent_path();
    if (!lies_in(file, build)) roots.push_back({own_folder, place_of(own_folder)});
  }
  paths_ = PathMap(std::move(roots));
  for (const Path& file : replaced_) mirror_folders_of(file);
}

void BuildView::mirror_folders_of(const Path& file) {
  const Path folder = file.parent_path();
  if (!mirrored_.insert(folder).second) return;
  if (folder != top_) mirror_folders_of(folder);
  os::remove_all(place_of(folder));
  for (const std::string& name : os::list_folder(folder)) {
    const Path path = folder / name;
    if (replaced_.contains(path)) continue;
    // A library's other names must lead to its replacement too.
    const bool is_alias =
        os::is_kind(path, os::FileStatus::Kind::link) && replaced_.contains(real(path));
    os::make_link(is_alias ? place_of(real(path)) : path, place_of(path));
  }
  os::make_folders(place_of(folder));
}

bool BuildView::leads_into_view(const Path& twin) const {
  return os::exists(twin) && lies_in(real(twin), folder_) &&
         (takes_folders_ || !os::is_folder(twin));
}

MoveRule BuildView::rule() const {
  return [this](const Path&, const Path& twin) { return leads_into_view(twin); };
}

void BuildView::take_in_folders(const Paths& opened) {
  takes_folders_ = true;
  std::vector<Path> scripts;
  for (const Path& file : opened) {
    const auto status = os::status_of(file);
    if (!status || status->kind != os::FileStatus::Kind::file ||
        status->size > largest_script_bytes || !paths_.twin_of(file)) {
      continue;
    }
    const std::string text = os::read_bytes(file);
    if (text.find('\0') != text.npos || paths_.paths_in(text).empty()) continue;
    mirror_folders_of(file);
    scripts.push_back(file);
  }
  // All are in place before any is changed, since one may name another.
  for (const Path& file : scripts) os::mirror_file(file, place_of(file));
  for (const Path& file : scripts) {
    os::write_file(place_of(file), paths_.moved(os::read_bytes(file), rule()));
  }
}

Command BuildView::of(Command command) const {
  if (command.empty()) return command;
  for (auto* texts : {&command.words, &command.environment}) {
    for (std::string& text : *texts) text = paths_.moved(text, rule());
  }
  for (std::string* text : {&command.working_directory, &command.input_file, &command.input}) {
    *text = paths_.moved(*text, rule());
  }
  std::vector<std::string>& entries = command.environment;
  const std::vector<std::string> inherited = paths_.moved_environment(rule());
  entries.insert(entries.begin(), inherited.begin(), inherited.end());

  // A program's own search path names the build's folders, so LD_LIBRARY_PATH must put the view
  // first.
  constexpr std::string_view variable = "LD_LIBRARY_PATH=";
  std::string search_path = os::environment("LD_LIBRARY_PATH").value_or("");
  for (const std::string& entry : entries) {
    if (entry.starts_with(variable)) search_path = entry.substr(variable.size());
  }
  std::vector<std::string> folders;
  for (const Path& file : replaced_) {
    const std::string folder = place_of(os::parent_folder(file));
    if (os::file_name(file).find(".so") != std::string::npos &&
        std::ranges::count(folders, folder) == 0) {
      folders.push_back(folder);
    }
  }
  if (folders.empty()) return command;
  if (!search_path.empty()) folders.push_back(search_path);
  entries.push_back(std::string(variable) + join(folders, ":"));
  return command;
}

Source BuildView::of(Source source) const {
  source.command = of(std::move(source.command));
  source.prepare = of(std::move(source.prepare));
  if (auto* const report = std::get_if<SelfReported>(&source.kind)) {
    // The program writes it anew, so its folder tells where it will be.
    if (!report->output_file.empty()) {
      const std::string folder = paths_.moved(os::parent_folder(report->output_file), rule());
      report->output_file = os::resolve(folder, os::file_name(report->output_file));
    }
  }
  source.rename_row = [back = paths_.reversed(),
                       earlier = source.rename_row](const std::string& row) {
    const std::string as_linked = back.moved(row, always);
    return earlier ? earlier(as_linked) : as_linked;
  };
  return source;
}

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
                    Twins{builds_[candidate_side].slot_folder, builds_[reference_side].slot_folder},
                    executor_);
    try {
      BothSides<os::UsedFiles> used;
      for (const Version side : {candidate_side, reference_side}) {
        used[side] = builds_[side].used;
        used[side].add(
            watch(std::span(sources[side]).subspan(used[side].was_traced() ? 1 : 0)).files);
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
      // The original is linked again too, since a PREPARE may copy it anew.
      pending.push_back(rule->first);
      // Where the system lets nothing be watched, this is how a program's libraries are known.
      const Command& link = links[path] = rule->second;
      for (const std::string& word : link.words) {
        if (used.was_traced() || os::file_name(word).find(".so") == word.npos) continue;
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
