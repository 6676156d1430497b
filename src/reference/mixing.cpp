#include "reference/mixing.h"

#include <algorithm>

#include "judge/loop.h"
#include "model/text.h"
#include "os/file_tree.h"
#include "os/linked_file.h"
#include "os/system.h"
#include "reference/slots/build_record.h"
#include "reference/slots/inputs.h"
#include "reference/tools/paths.h"

namespace benchgate::reference {
namespace {

std::string unversioned_name(const Path& file) {
  const std::string name = file.filename();
  const std::size_t version = name.find(".so.");
  return version == std::string::npos ? name : name.substr(0, version + 3);
}

class OwnFilesCheck {
 public:
  OwnFilesCheck(const Footprint& footprint, const Side& other, const UsersFiles& users,
                const Paths& programs)
      : footprint_(footprint),
        side_(footprint.side),
        other_(other),
        users_(users),
        programs_(programs),
        tracked_(users.root) {}

  void check(measure::Executor& executor) {
    for (const os::UsedFiles* used : {&footprint_.of_run, &footprint_.of_set_ups}) {
      for (const Paths* files : {&used->opened, &used->written}) {
        for (const Path& file : *files) refuse_if_others(as_source(file));
      }
      for (const Path& file : used->run) refuse_if_built_by_hand(file);
    }
    refuse_namesakes();
    refuse_lacking_inputs(executor);
  }

 private:
  [[nodiscard]] bool is_own(const Path& file) const {
    return side_.slot_folder.empty() ? side_.paths.twin_of(file) == file
                                     : lies_in(file, side_.slot_folder);
  }

  void refuse_if_others(const Path& file) {
    if (is_own(file) || !os::is_regular_file(file) || file == runner_) return;
    if (lies_in(file, other_.slot_folder))
      fail("one side uses {}, which is the other side's", file.native());
    const Path own = side_.paths.twin_of(file).value_or(Path());
    const bool is_tracked = lies_in(file, users_.root) && tracked_.has(file);
    const bool is_product =
        users_.products.contains(file) || (lies_in(file, users_.build) && os::exists(own));
    if (!(is_tracked || is_product) || have_same_bytes(file, own) || is_given_by_option(file))
      return;
    if (is_tracked) {
      fail(
          "a side uses {}, which is your version of a tracked file\n"
          "reach it by a path that is based on CMAKE_SOURCE_DIR, not by a fixed path, a link or an "
          "editable install",
          file.native());
    }
    fail(
        "a side uses {}, which your build made, so it would not run its own code\n"
        "name a target, or a path that is based on CMAKE_BINARY_DIR, and list in DEPENDS what a "
        "script needs",
        file.native());
  }

  void refuse_if_built_by_hand(const Path& file) const {
    const std::string users = side_.as_users(file);
    if (!lies_in(file, side_.slot_folder) || !is_current_copy(file, users)) return;
    fail(
        "both sides would run your {}, which git doesn't track and their builds didn't make\n"
        "make it in SETUP or in a target that DEPENDS lists; if both sides are meant to run the "
        "same file, name it or its folder in a -D option",
        users);
  }

  /// An installed release of the project would be compared with itself.
  void refuse_namesakes() const {
    Paths found = footprint_.of_run.run;
    found.insert(footprint_.of_run.started.begin(), footprint_.of_run.started.end());
    for (const Path& file : found) {
      const std::string name = unversioned_name(file);
      const auto is_own_namesake = [&](const Path& each) {
        return unversioned_name(each) == name &&
               lies_in_any(real(each), {side_.slot_folder, side_.tree, side_.build});
      };
      if (!users_.names.contains(name) || real(file) == runner_ ||
          std::ranges::any_of(found, is_own_namesake) || users_.products.contains(real(file)) ||
          written_outside(side_).contains(real(file)) || is_named_in_full(file) ||
          is_an_outside_tools_library(name)) {
        continue;
      }
      fail(
          "the benchmark finds {}, and not the {} that the project builds, so both sides would run "
          "the same\nname the target in the command, or list it in DEPENDS and put its folder in "
          "PATH; if that file is meant, give its whole path in the command or in a -D option",
          file.native(), name);
    }
  }

  /// Python loads the system's zlib, whatever the project builds. That is meant, unless the
  /// benchmark needs the project's own, or looked for it.
  [[nodiscard]] bool is_an_outside_tools_library(const std::string& name) const {
    const auto is_namesake = [&](const Path& file) { return unversioned_name(file) == name; };
    const auto is_own_namesake = [&](const Path& file) {
      return is_namesake(file) && is_own(file);
    };
    const auto asks_for_it = [&](const Path& code) {
      return !is_own(code) && !is_namesake(code) &&
             os::loaded_bytes(code).find(name) != std::string::npos;
    };
    // Only a slot's programs are known.
    return name.ends_with(".so") && !side_.slot_folder.empty() &&
           std::ranges::none_of(programs_, is_namesake) &&
           std::ranges::none_of(footprint_.of_run.tested, is_own_namesake) &&
           std::ranges::any_of(footprint_.of_run.run, asks_for_it);
  }

  [[nodiscard]] bool is_named_in_full(const Path& file) const {
    const Command& command = footprint_.source->command;
    std::string text = join(command.words, " ") + ' ' + join(command.environment, " ");
    for (const auto& [name, entry] : read_cache(side_.build)) text += ' ' + entry.value;
    return std::ranges::count(PathMap::everywhere().paths_in(text), real(file),
                              [](const Twins& named) { return real(named.from); }) > 0;
  }

  /// Whether one of the side's options holds the user's path, on purpose or for lack of its own.
  [[nodiscard]] bool is_given_by_option(const Path& file) const {
    const Cache cache = read_cache(side_.build);
    const auto typed = typed_options(cache);
    for (const auto& [name, entry] : cache) {
      for (const auto& [path, twin] : side_.paths.paths_in(entry.is_option() ? entry.value : "")) {
        if (lies_in(file, real(path)) && real(path) != users_.root &&
            (typed.contains(name) || !os::exists(twin)))
          return true;
      }
    }
    return false;
  }

  /// The user's untracked files that the run looked for in its slot, or would have seen in a
  /// listing.
  std::vector<Twins> lacking_files() {
    std::vector<Twins> lacking;
    const auto add = [&](const Path& path) {
      const Path users = side_.as_users(path);
      if (os::is_regular_file(users) && !os::status_of(path) && !is_compiled_module(path) &&
          !lies_in(real(users), users_.build) && !users_.products.contains(real(users)) &&
          !os::exists(other_.paths.twin_of(users).value_or(Path())) && !tracked_.has(real(users))) {
        lacking.push_back({users, path});
      }
    };
    for (const Paths* paths : {&footprint_.of_run.tested, &footprint_.of_run.opened}) {
      for (const Path& path : *paths) {
        if (!lies_in(path, side_.slot_folder) ||
            lies_in_any(path, {side_.build, side_.tree / ".git"}))
          continue;
        add(path);
        if (paths == &footprint_.of_run.tested && os::exists(path)) continue;
        const Path users = side_.as_users(path);
        if (!os::is_folder(users) || !os::is_readable(users)) continue;
        for (const std::string& name : os::list_folder(users)) add(path / name);
      }
    }
    return lacking;
  }

  /// Many programs look for files that they don't need. So the run is repeated with an empty file
  /// in each place, and only a file that it opens counts.
  void refuse_lacking_inputs(measure::Executor& executor) {
    const std::vector<Twins> lacking = lacking_files();
    if (lacking.empty()) return;
    for (const auto& [users, own] : lacking) os::write_file(own, "");
    Paths opened;
    try {
      opened = trace_run(*footprint_.source, executor).files.opened;
    } catch (const judge::OutOfTrials&) {  // NOLINT(bugprone-empty-catch): so will the next run.
    }
    for (const auto& [users, own] : lacking) os::remove_all(own);
    for (const auto& [users, own] : lacking) {
      if (!opened.contains(own)) continue;
      fail(
          "the sides lack {}, which the benchmark reads and git doesn't track\n"
          "to share it, name it or its folder in the benchmark's COMMAND or ENVIRONMENT",
          users.native());
    }
  }

  const Footprint& footprint_;
  const Side& side_;
  const Side& other_;
  const UsersFiles& users_;
  const Paths& programs_;
  TrackedFiles tracked_;
  /// One runner serves both sides.
  Path runner_ = os::own_executable();
};

/// As a tool's locks and state in ~/.cargo are.
bool is_hidden_in_home(const Path& file) {
  const auto home = os::environment("HOME");
  return home && file.native().starts_with((real(*home) / ".").native());
}

/// A server could pass such a file on to a run.
bool set_ups_may_share(const Footprint& footprint, const Path& file) {
  return is_in_cache_folder(file) ||
         (is_hidden_in_home(file) && footprint.of_set_ups.served.empty());
}

bool reads(const Footprint& footprint, const Path& file) {
  return footprint.of_run.opened.contains(file) ||
         (footprint.of_set_ups.opened.contains(file) && !set_ups_may_share(footprint, file));
}

[[noreturn]] void refuse_shared(const Path& file, std::string_view writer) {
  fail(
      "both sides use {}, which {} wrote\neach side needs its own: base the path on "
      "CMAKE_BINARY_DIR",
      file.native(), writer);
}

}  // namespace

UsersFiles UsersFiles::of(const UserBuild& user) {
  UsersFiles users = {user.root, user.build};
  for (const auto& [file, link] : user.commands.links) {
    users.products.insert(file);
    users.names.insert(unversioned_name(file));
  }
  for (const std::string& file : os::try_read_lines(user.build / "install_manifest.txt")) {
    if (!file.empty()) users.products.insert(real(file));
  }
  // A benchmark may well be called `sort`, and is not what a script means by that.
  for (const Project::Suite& suite : user.project.suites) {
    for (const IndexEntry& entry : user.project.index(suite.name))
      users.names.erase(user.project.layers(entry.id)[0].text("program"));
  }
  return users;
}

std::vector<spec::Record> UsersFiles::records() const {
  std::vector<spec::Record> all = {{"root", root}, {"build", build}};
  for (const Path& file : products) all.push_back({"product", file});
  for (const std::string& name : names) all.push_back({"name", name});
  return all;
}

UsersFiles UsersFiles::from_records(const spec::Layer& layer) {
  const std::vector<std::string> products = layer.all("product");
  const std::vector<std::string> names = layer.all("name");
  return {layer.text("root"),
          layer.text("build"),
          {products.begin(), products.end()},
          {names.begin(), names.end()}};
}

void require_own_files(const Footprint& footprint, const Side& other, const UsersFiles& users,
                       const Paths& programs, measure::Executor& executor) {
  if (footprint.side.build != users.build)
    OwnFilesCheck(footprint, other, users, programs).check(executor);
}

void require_nothing_shared(const Footprint& reference, const Footprint& candidate,
                            const Paths& written_by_steps) {
  const auto both = [&](auto uses) { return uses(reference) && uses(candidate); };
  for (const Footprint* maker : {&reference, &candidate}) {
    for (const std::string& port : maker->of_set_ups.served) {
      const auto uses_it = [&](const Footprint& each) {
        return each.of_set_ups.served.contains(port) || each.of_set_ups.reached.contains(port) ||
               each.of_run.reached.contains(port);
      };
      if (both(uses_it))
        fail(
            "both sides use {}, on which a SETUP listens\nwrite {{port}} in its place, and each "
            "side gets its own",
            port);
    }
    for (const auto& [writer, files] : {std::pair("a build", written_outside(maker->side)),
                                        std::pair("a SETUP", maker->of_set_ups.written)}) {
      for (const Path& file : files) {
        const auto uses_it = [&](const Footprint& each) {
          return reads(each, file) || each.of_run.written.contains(file) ||
                 (each.of_set_ups.written.contains(file) && !set_ups_may_share(each, file));
        };
        if (!is_compiled_module(file) && both(uses_it)) refuse_shared(file, writer);
      }
    }
  }
  for (const Path& file : written_by_steps) {
    const bool is_a_tools_state =
        is_hidden_in_home(file) && candidate.of_run.written.contains(file);
    if (!is_compiled_module(file) && !is_in_cache_folder(file) && !is_a_tools_state &&
        reads(reference, file) && reads(candidate, file)) {
      refuse_shared(file, "a benchmark in DEPENDS");
    }
  }
}

}  // namespace benchgate::reference
