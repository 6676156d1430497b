#include "reference/tools/git.h"

#include <algorithm>
#include <span>

#include "model/error.h"
#include "model/text.h"
#include "os/file.h"
#include "os/process.h"
#include "os/system.h"

namespace benchgate::reference {
namespace {

bool has_repository(std::string folder) {
  for (; !os::exists(folder + "/.git"); folder = os::parent_folder(folder)) {
    if (folder == "/") return false;
  }
  return true;
}

/// A work tree without a .git of its own is known only by these two variables.
std::vector<std::string> user_repository_variables(const std::string& folder) {
  const std::string git_dir = os::environment("GIT_DIR").value_or("");
  const std::string work_tree = os::environment("GIT_WORK_TREE").value_or("");
  if (!git_dir.starts_with('/') || !work_tree.starts_with('/') || os::exists(folder + "/.git") ||
      !lies_in(os::real_path(folder), os::real_path(work_tree))) {
    return {};
  }
  return {"GIT_DIR=" + git_dir, "GIT_WORK_TREE=" + work_tree};
}

bool is_shallow(const std::string& folder) {
  return git(folder, {"rev-parse", "--is-shallow-repository"}) == "true";
}

[[noreturn]] void refuse_missing(const std::string& folder, const std::string& ref) {
  require_usable_git(folder);
  std::string cure = "git fetch origin " + shell_line({ref});
  if (ref.starts_with("origin/") && ref.find_first_of("~^") == std::string::npos) {
    const std::string branch = ref.substr(ref.find('/') + 1);
    cure = "git fetch origin " + shell_line({branch + ":refs/remotes/" + ref});
  } else if (ref.find_first_of("~^") != std::string::npos) {
    cure = "git fetch --deepen=50";
  }
  bool shallow = false;
  try {
    shallow = is_shallow(folder);
  } catch (const Error& error) {
    fail("BENCHGATE_AGAINST: '{}' is no build directory, and git can't look it up in {}:\n{}", ref,
         folder, error.what());
  }
  fail(
      "BENCHGATE_AGAINST: '{}' is neither a commit here nor a build directory. Fetch it with\n  "
      "{}{}",
      ref, cure,
      shallow ? "\nThis is a shallow clone: `git fetch --unshallow` gets all of the "
                "history, as does fetch-depth: 0 on GitHub and GIT_DEPTH: 0 on GitLab."
              : "");
}

bool is_branch(const std::string& folder, const std::string& ref) {
  const std::string name =
      git(folder, {"rev-parse", "--verify", "--symbolic-full-name", "--end-of-options", ref});
  return name.starts_with("refs/heads/") || name.starts_with("refs/remotes/");
}

std::string merge_base_with(const std::string& folder, const std::string& branch) {
  std::vector<std::string> arguments = {"merge-base", "--end-of-options", branch, "HEAD"};
  // During a merge, the work tree has the other parent's changes too.
  if (const auto merged = find_commit(folder, "MERGE_HEAD")) arguments.push_back(*merged);
  try {
    return git(folder, arguments);
  } catch (const Error&) {
    fail(
        "BENCHGATE_AGAINST: HEAD and {0} have no commit in common here. A shallow clone needs `git "
        "fetch --unshallow`. To compare with the branch's tip, name {0}~0",
        branch);
  }
}

std::optional<std::string> first_branch_of(const std::string& folder,
                                           std::initializer_list<const char*> names) {
  for (const char* const name : names) {
    if (find_commit(folder, name)) return git(folder, {"rev-parse", "--abbrev-ref", name});
  }
  return std::nullopt;
}

std::optional<std::string> default_branch(const std::string& folder) {
  const auto own =
      first_branch_of(folder, {"origin/HEAD", "origin/main", "origin/master", "main", "master"});
  // A fork's branch may lag behind the one that the work started from.
  auto upstream = first_branch_of(folder, {"upstream/HEAD", "upstream/main", "upstream/master"});
  const auto commits_since = [&](const std::string& branch) {
    return std::stol(git(folder, {"rev-list", "--count", branch + "..HEAD", "--"}));
  };
  if (upstream && (!own || commits_since(*upstream) < commits_since(*own))) return upstream;
  // A repository without a remote may give its default branch any name, so there HEAD stands in.
  return own || !git(folder, {"remote"}).empty() ? own : "HEAD";
}

struct LoggedCommit {
  std::string hash;
  bool is_merge = false;
  std::string message;
  bool reverted = false;

  [[nodiscard]] std::string subject() const { return message.substr(0, message.find('\n')); }
};

/// Whether `git revert` would give a commit with the subject `earlier` the subject `later`.
bool is_subject_of_revert(const std::string& later, const std::string& earlier) {
  return later.starts_with("Revert \"" + earlier + '"') ||
         (earlier.starts_with("Revert \"") && later.starts_with("Reapply" + earlier.substr(6)));
}

/// Those of `older` that `commit` says it reverts. A rebase outdates the hashes in a message, so
/// the subject stands in for them.
std::vector<LoggedCommit*> reverted_by(const LoggedCommit& commit, std::span<LoggedCommit> older) {
  constexpr std::string_view lead = "This reverts commit ";
  std::vector<LoggedCommit*> found;
  for (std::size_t at = 0; (at = commit.message.find(lead, at)) != std::string::npos;) {
    at += lead.size();
    const std::string hash =
        commit.message.substr(at, commit.message.find_first_not_of("0123456789abcdef", at) - at);
    for (LoggedCommit& each : older) {
      if (hash.size() >= 4 && each.hash.starts_with(hash)) found.push_back(&each);
    }
  }
  const std::string subject = commit.subject();
  if (!found.empty() || !subject.starts_with("Re")) return found;
  for (LoggedCommit& each : older) {
    if (is_subject_of_revert(subject, each.subject())) return {&each};
  }
  return {};
}

}  // namespace

std::vector<std::string> without_git_variables() {
  return split_words(
      "GIT_DIR GIT_WORK_TREE GIT_IMPLICIT_WORK_TREE GIT_INDEX_FILE GIT_COMMON_DIR GIT_PREFIX "
      "GIT_OBJECT_DIRECTORY GIT_ALTERNATE_OBJECT_DIRECTORIES GIT_QUARANTINE_PATH GIT_NAMESPACE "
      "GIT_SHALLOW_FILE GIT_GRAFT_FILE");
}

std::string git(const std::string& folder, std::vector<std::string> arguments,
                const std::vector<std::string>& environment, const std::string& input) {
  arguments.insert(arguments.begin(), "git");
  Command command = {std::move(arguments), without_git_variables(), folder, "", input};
  // Without optional locks, `git status` leaves the index as it is.
  for (const auto& entries :
       {std::vector<std::string>{"GIT_TERMINAL_PROMPT=0", "GIT_OPTIONAL_LOCKS=0"},
        user_repository_variables(folder), environment}) {
    command.environment.insert(command.environment.end(), entries.begin(), entries.end());
  }
  std::string output = os::output_of(command);
  if (output.ends_with('\n')) output.pop_back();
  return output;
}

std::vector<std::string> git_list(const std::string& folder, std::vector<std::string> arguments,
                                  const std::vector<std::string>& environment) {
  const std::string output = git(folder, std::move(arguments), environment);
  const auto entries = split(output, '\0');
  return {entries.begin(), entries.end() - 1};
}

bool TrackedFiles::has(const Path& path) {
  if (!paths_) {
    paths_.emplace();
    if (!find_commit(root_, "HEAD")) return false;
    for (const std::string& name : git_list(root_, {"ls-files", "-z", "--recurse-submodules"})) {
      paths_->insert(root_ / name);
    }
  }
  return any_lies_in(*paths_, path);
}

std::optional<std::string> find_commit(const std::string& folder, const std::string& ref) {
  try {
    return git(folder, {"rev-parse", "--verify", "--quiet", "--end-of-options", ref + "^{commit}"});
  } catch (const Error&) {
    return std::nullopt;
  }
}

void require_usable_git(const std::string& folder) {
  if (!has_repository(os::real_path(folder))) return;
  if (!os::find_program({{"git"}})) fail("comparing with a commit needs git; install it");
  try {
    git(folder, {"rev-parse", "--git-dir"});
  } catch (const Error& error) {
    fail(
        "git refuses the repository around {}. If that belongs to another user, as in a container, "
        "trust it with `git config --global --add safe.directory <its path>`:\n{}",
        folder, error.what());
  }
}

ReferenceCommit require_commit(const std::string& folder, const std::string& ref) {
  const auto tip = find_commit(folder, ref);
  if (!tip) refuse_missing(folder, ref);
  const std::string hash = is_branch(folder, ref) ? merge_base_with(folder, ref) : *tip;
  if (hash != *tip) return {hash, fmt::format("the merge base with {} ({:.10})", ref, hash)};
  return {hash, hash.starts_with(ref) ? hash.substr(0, 10) : fmt::format("{} ({:.10})", ref, hash)};
}

std::optional<std::string> natural_base(const std::string& folder) {
  const WorkTree tree = work_tree_around(folder);
  if (tree.commit.empty()) {
    require_usable_git(folder);
    return std::nullopt;
  }
  try {
    auto branch = default_branch(folder);
    if (!branch || merge_base_with(folder, *branch) != tree.commit) return branch;
  } catch (const Error&) {
    return std::nullopt;
  }
  if (tree.dirty) return "HEAD";
  if (find_commit(folder, "HEAD~1")) return "HEAD~1";
  // The first commit can only be compared with itself.
  return is_shallow(folder) ? std::nullopt : std::optional("HEAD");
}

bool was_ever_tracked(const std::string& folder, const std::string& file) {
  const std::vector<std::string> literally = {"GIT_LITERAL_PATHSPECS=1"};
  return !git(folder, {"ls-files", "--", file}, literally).empty() ||
         !git(folder, {"rev-list", "-1", "HEAD", "--", file}, literally).empty();
}

WorkTree work_tree_around(const std::string& folder) {
  WorkTree tree = {find_commit(folder, "HEAD").value_or("")};
  if (tree.commit.empty() && !has_repository(os::real_path(folder))) return tree;
  try {
    const std::string changes = git(
        folder, {"status", "--porcelain", "--untracked-files=no", "--ignore-submodules=untracked"});
    tree.dirty = !tree.commit.empty() && !changes.empty();
  } catch (const Error& error) {
    tree.notes.push_back(fmt::format("git can't tell which commit this is: {}", error.what()));
  }
  return tree;
}

std::string repository_root(const std::string& folder) {
  std::string root = git(folder, {"rev-parse", "--show-toplevel"});
  for (std::string above = folder; above != "/"; above = os::parent_folder(above)) {
    if (os::real_path(above) == root) return above;
  }
  return root;
}

std::map<Path, Path> files_gone_since(const Path& root, const std::string& commit) {
  const std::vector<std::string> entries =
      git_list(root, {"diff-index", "-M", "-z", "--name-status", "--diff-filter=DR", commit, "--"});
  std::map<Path, Path> gone;
  for (auto entry = entries.begin(); entry != entries.end();) {
    const bool is_renamed = entry++->starts_with('R');
    Path& new_name = gone[*entry++];
    if (is_renamed) new_name = *entry++;
  }
  return gone;
}

std::string messages_since(const std::string& folder, const std::string& commit) {
  // A merge queue that squashes leaves the change's own commits out of HEAD's history.
  const std::string squashed = os::environment("BENCHGATE_SQUASHED").value_or("HEAD");
  if (!find_commit(folder, squashed)) fail("BENCHGATE_SQUASHED: '{}' is no commit here", squashed);
  std::vector<LoggedCommit> log;
  for (const std::string& entry :
       git_list(folder,
                {"log", "--no-show-signature", "-z", "--topo-order", "--format=tformat:%H %P%n%B",
                 "--end-of-options", commit + "..HEAD", squashed, "--"})) {
    const std::size_t end = entry.find('\n');
    const std::vector<std::string> hashes = split_words(entry.substr(0, end));
    log.push_back({hashes[0], hashes.size() > 2, entry.substr(end + 1)});
  }
  // The newest comes first, so a revert that was itself reverted undoes nothing.
  std::string messages;
  for (auto each = log.begin(); each != log.end(); ++each) {
    if (each->reverted) continue;
    messages += each->message + '\n';
    for (LoggedCommit* undone : reverted_by(*each, {each + 1, log.end()})) {
      undone->reverted = true;
      if (!undone->is_merge) continue;
      const std::string merged = git(folder, {"rev-list", undone->hash + "^-", "--"});
      for (LoggedCommit& other : log) other.reverted |= merged.find(other.hash) != merged.npos;
    }
  }
  return messages;
}

Commit commit_named(const std::string& folder, const std::string& ref) {
  const auto hash = find_commit(folder, ref);
  if (!hash) {
    fail(
        "'{}' is no commit of the repository around {}; a shallow clone needs `git fetch "
        "--unshallow`",
        ref, folder);
  }
  return {*hash, git(folder, {"log", "--no-show-signature", "-1", "--format=%s", *hash, "--"})};
}

CommitRange::CommitRange(std::string folder, const std::string& good, std::string bad)
    : folder_(std::move(folder)), good_({good}), bad_(std::move(bad)) {}

std::vector<std::string> CommitRange::listed(const std::string& order) const {
  std::vector<std::string> arguments = {"rev-list", order, bad_, "--not"};
  arguments.insert(arguments.end(), good_.begin(), good_.end());
  arguments.emplace_back("--");
  const std::string text = git(folder_, arguments);
  std::vector<std::string> hashes;
  for (const std::string_view line : split(text, '\n')) {
    if (!line.empty()) hashes.emplace_back(line.substr(0, line.find(' ')));
  }
  return hashes;
}

std::string CommitRange::next() const {
  // Those that halve the range best come first.
  std::vector<std::string> hashes = listed("--bisect-all");
  const std::size_t passed =
      std::erase_if(hashes, [&](const std::string& hash) { return passed_over_.contains(hash); });
  std::erase(hashes, bad_);
  if (hashes.empty()) return "";
  // Broken commits come in runs, so each further one sends the search further from the middle.
  const std::size_t away = (std::size_t{1} << std::min<std::size_t>(passed, 20)) - 1;
  return hashes[std::min(away, hashes.size() / 2)];
}

}  // namespace benchgate::reference
