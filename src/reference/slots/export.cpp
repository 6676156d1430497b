#include "reference/slots/export.h"

#include <algorithm>
#include <map>

#include "model/error.h"
#include "model/names.h"
#include "model/text.h"
#include "os/file.h"
#include "os/file_tree.h"
#include "reference/tools/git.h"

namespace benchgate::reference {
namespace {

/// The user's repository, or that of one of its submodules.
struct Repository {
  std::string git_dir;
  /// It need not exist.
  std::string work_tree;
};

/// Runs git on the repository's settings, but on the destination's files and index.
std::vector<std::string> variables_for(const std::string& git_dir, const std::string& destination) {
  return {"GIT_DIR=" + git_dir, "GIT_WORK_TREE=" + destination,
          "GIT_INDEX_FILE=" + destination + "/.git/index"};
}

/// The same, with the destination's objects too. Those include the repository's.
std::vector<std::string> own_variables(const std::string& git_dir, const std::string& destination) {
  std::vector<std::string> variables = variables_for(git_dir, destination);
  variables.push_back("GIT_OBJECT_DIRECTORY=" + destination + "/.git/objects");
  return variables;
}

/// The arguments, after settings that keep git from running hooks or writing in the repository.
std::vector<std::string> plainly(std::vector<std::string> arguments) {
  for (const char* const setting :
       {"core.sparseCheckout=false", "core.splitIndex=false", "core.fsmonitor=false",
        "core.untrackedCache=false", "core.hooksPath=/dev/null", "core.looseCompression=0",
        "core.safecrlf=false"}) {
    arguments.insert(arguments.begin(), {"-c", setting});
  }
  return arguments;
}

/// For a question that git may have no answer to.
std::string git_or_nothing(const std::string& folder, std::vector<std::string> arguments,
                           const std::vector<std::string>& environment) {
  try {
    return git(folder, std::move(arguments), environment);
  } catch (const Error&) {
    return "";
  }
}

/// Makes `destination` a repository that borrows objects from the `store` of snapshots, which in
/// turn borrows from the user's repository. Unlike a clone it copies no object, even from a shallow
/// repository, and unlike a linked work tree it leaves no record there. Returns the user's common
/// git folder.
std::string write_repository(const std::string& git_dir, const Path& store,
                             const std::string& commit, const std::string& destination) {
  constexpr std::size_t sha1_digits = 40;
  const std::string own = destination + "/.git";
  os::make_folders(own + "/refs");
  const auto variables = variables_for(git_dir, destination);
  std::string common =
      os::resolve(destination, git(destination, {"rev-parse", "--git-common-dir"}, variables));
  for (const auto& [objects, lender] :
       {std::pair(Path(own) / "objects", store), std::pair(store, Path(common) / "objects")}) {
    const Path file = objects / "info/alternates";
    if (os::try_read(file) != lender.native() + '\n') os::write_file(file, lender.native() + '\n');
  }
  const auto refs_in = [&](const char* folder) {
    const std::string lines =
        git(destination, {"for-each-ref", "--format=%(objectname) %(refname)", folder}, variables);
    return lines.empty() ? lines : lines + '\n';
  };
  // The refs are written again only for a new commit or a new tag. Otherwise each commit on any
  // branch would outdate a build that read them.
  const std::string tags = refs_in("refs/tags");
  if (os::try_read(own + "/HEAD") == commit + '\n' && os::try_read(own + "/known-tags") == tags)
    return common;
  os::write_file(own + "/config", commit.size() == sha1_digits
                                      ? ""
                                      : "[core]\nrepositoryFormatVersion = 1\n"
                                        "[extensions]\nobjectFormat = sha256\n");
  os::write_file(own + "/packed-refs", refs_in("refs/heads") + refs_in("refs/remotes") + tags);
  os::write_file(own + "/known-tags", tags);
  os::remove_all(own + "/shallow");
  if (const auto ends = os::try_read(common + "/shallow")) os::write_file(own + "/shallow", *ends);
  os::write_file(own + "/HEAD", commit + '\n');
  return common;
}

/// The destination's index, by path: the commit of a submodule, and nothing for a file.
std::map<std::string, std::string> index_of(const std::string& destination,
                                            const std::vector<std::string>& variables) {
  std::map<std::string, std::string> entries;
  for (const std::string& entry : git_list(destination, {"ls-files", "--stage", "-z"}, variables)) {
    entries[entry.substr(entry.find('\t') + 1)] =
        entry.starts_with("160000 ") ? split(entry, ' ')[1] : "";
  }
  return entries;
}

/// Puts the work tree as it is now in the store, and gives that tree.
std::string snapshot(const Repository& repository, const Path& store,
                     const std::string& destination,
                     const std::function<bool(const Path&)>& is_left_out) {
  const Path work_tree = real(repository.work_tree);
  const std::string index = destination + "/.git/snapshot-index";
  // The user's index knows which files need not be read.
  os::remove_all(index);
  if (os::exists(repository.git_dir + "/index"))
    os::mirror_file(repository.git_dir + "/index", index);
  const std::vector<std::string> variables = {
      "GIT_DIR=" + repository.git_dir, "GIT_OBJECT_DIRECTORY=" + store.native(),
      "GIT_WORK_TREE=" + work_tree.native(), "GIT_INDEX_FILE=" + index};
  const auto update = [&](const char* option, const std::string& names) {
    if (!names.empty())
      git(work_tree, plainly({"update-index", option, "-z", "--stdin"}), variables, names);
  };
  std::string overlooked;
  std::string added;
  for (const std::string& entry : git_list(
           work_tree, plainly({"ls-files", "-zv", "--cached", "--others", "--exclude-standard"}),
           variables)) {
    const std::string name = entry.substr(2);
    const Path path = work_tree / name;
    if (entry[0] != '?') {
      if (entry[0] != 'H' && entry[0] != 'M' && os::exists(path)) overlooked += name + '\0';
    } else if (!name.ends_with('/') && os::is_readable(path) && !is_left_out(real(path)) &&
               !os::holds_machine_code(path)) {
      added += name + '\0';
    }
  }
  update("--no-assume-unchanged", overlooked);
  update("--no-skip-worktree", overlooked);
  git(work_tree, plainly({"add", "--update"}), variables);
  update("--add", added);
  return git(work_tree, plainly({"write-tree"}), variables);
}

/// Git keeps a submodule's objects under its name, which need not be its path.
std::string submodule_name(const std::string& destination, const std::string& path) {
  constexpr std::string_view before = "submodule.";
  const std::string after = ".path\n" + path;
  const std::string settings =
      git_or_nothing(destination, {"config", "-z", "--file", ".gitmodules", "--list"}, {});
  for (std::string_view setting : split(settings, '\0')) {
    if (!setting.starts_with(before) || !setting.ends_with(after)) continue;
    setting.remove_suffix(after.size());
    return std::string(setting.substr(before.size()));
  }
  return path;
}

class Exporter {
 public:
  Exported exported;
  /// Holds the objects of snapshots, apart from any slot, so that a later run can go back to one.
  Path stores;
  /// Set to take each work tree as it is now, in place of its commit.
  std::function<bool(const Path&)> is_left_out;

  void export_from(const Repository& repository, const std::string& commit,
                   const std::string& destination) {
    const Path store = stores / fmt::format("{:x}", stable_hash(repository.git_dir));
    const std::string common = write_repository(repository.git_dir, store, commit, destination);
    const auto variables = own_variables(repository.git_dir, destination);
    std::map<Path, std::string>& trees = exported.revision.trees;
    if (is_left_out && (exported.content.empty() || os::exists(repository.work_tree + "/.git")))
      trees[repository.work_tree] = snapshot(repository, store, destination, is_left_out);
    const std::string tree = trees.contains(repository.work_tree)
                                 ? trees.at(repository.work_tree)
                                 : git(destination, {"rev-parse", commit + "^{tree}"}, variables);
    exported.content += tree;
    const auto earlier = index_of(destination, variables);
    // Unlike `git archive`, this leaves out no file that is marked export-ignore.
    const auto check_out = [&] {
      git(destination, plainly({"read-tree", "--reset", "-u", "--no-recurse-submodules", tree}),
          variables);
    };
    check_out();
    auto index = index_of(destination, variables);
    for (const auto& [path, its_commit] : earlier) {
      if (its_commit.empty() || (index.contains(path) && !index[path].empty())) continue;
      // Git leaves a former submodule's files, and this commit may have others in their place.
      os::remove_all(os::resolve(destination, path));
      check_out();
    }
    for (const auto& [path, its_commit] : index) {
      exported.files.insert(os::resolve(destination, path));
      if (!its_commit.empty()) export_submodule(repository, common, destination, path, its_commit);
    }
  }

 private:
  void export_submodule(const Repository& parent, const std::string& common,
                        const std::string& destination, const std::string& path,
                        const std::string& commit) {
    const std::string checkout = os::resolve(parent.work_tree, path);
    const std::string folder = os::resolve(destination, path);
    const std::string kept = "/modules/" + submodule_name(destination, path);
    const auto export_from_any = [&](std::initializer_list<std::string> places) {
      return std::ranges::any_of(places, [&](const std::string& place) {
        if (!os::exists(place)) return false;
        const auto variables = variables_for(place, destination);
        if (git_or_nothing(destination, {"cat-file", "-t", commit}, variables).empty())
          return false;
        export_from({git(destination, {"rev-parse", "--absolute-git-dir"}, variables), checkout},
                    commit, folder);
        return true;
      });
    };
    const std::string fetched = destination + "/.git" + kept;
    if (export_from_any({checkout + "/.git", parent.git_dir + kept, common + kept, fetched}))
      return;
    if (os::exists(checkout + "/.git")) {
      fail(
          "one side needs commit {} of the submodule {}, which is not here; get it with\n"
          "  git submodule update --init --recursive && git -C {} fetch origin {}",
          commit, path, shell_line({checkout}), commit);
    }
    os::remove_all(folder);
    // An empty folder is a submodule that the user does without. One that the change removed or
    // copied in was in use, and no command in the user's work tree would fetch it.
    if (!os::exists(checkout) || !os::list_folder(checkout).empty()) {
      const std::string origin = git_or_nothing(destination, {"config", "remote.origin.url"},
                                                variables_for(parent.git_dir, destination));
      git_or_nothing(destination,
                     {"-c", "remote.origin.url=" + (origin.empty() ? parent.work_tree : origin),
                      "submodule", "update", "--init", "--checkout", "--", path},
                     variables_for(destination + "/.git", destination));
      os::remove_all(folder);
      if (export_from_any({fetched})) return;
    }
    os::make_folders(folder);
    exported.notes.push_back(
        fmt::format("one side's submodule {} is empty, because its commit {:.10} is not here; "
                    "`git submodule update --init --recursive` at that side's commit gets it",
                    path, commit));
  }
};

}  // namespace

Exported export_version(const UserBuild& user, const std::optional<Revision>& revision,
                        const Path& destination, const Paths& left_out) {
  const Revision wanted = revision ? *revision : Revision{git(user.root, {"rev-parse", "HEAD"})};
  Exporter exporter = {.exported = {wanted}, .stores = user.build / "benchgate/snapshots"};
  if (!revision) {
    exporter.is_left_out = [&](const Path& path) {
      return lies_in_any(path, left_out) || user.is_built(path);
    };
  }
  exporter.export_from({git(user.root, {"rev-parse", "--absolute-git-dir"}), user.root},
                       wanted.commit, destination);
  return exporter.exported;
}

}  // namespace benchgate::reference
