#include "reference/slots/inputs.h"

#include <algorithm>

#include "os/file.h"
#include "os/file_tree.h"

namespace benchgate::reference {
namespace {

using FileKind = os::FileStatus::Kind;

/// A copy's modification time is its original's divided by this. The copy is then older than
/// anything that a build could make it from, and its time still identifies the original's version.
constexpr std::int64_t copies_time_divisor = 4;

class InputFinder {
 public:
  InputFinder(const UserBuild& user, const Paths& supplied, Inputs& found)
      : user_(user),
        supplied_(supplied),
        found_(found),
        to_real_({Twins{user.spelt_root, user.root}}) {}

  void add_named(const Path& named, bool is_program) {
    if (!os::exists(named)) return;
    const bool starts_inside =
        lies_in(named, user_.spelt_root) || lies_in(named, user_.project.binary_dir);
    if (starts_inside && !lies_in_any(real(named), {user_.root, user_.build}))
      found_.outside.insert(real(named));
    const auto path = to_real_.twin_of(named);
    if (!path) return;
    // A link on the way is itself the input, and so is what it leads to.
    Path walked = user_.root;
    for (const Path& name : path->lexically_normal().lexically_relative(user_.root)) {
      if (name.empty() || name == ".") continue;
      walked /= name;
      if (is_environment(walked)) return add(walked);
      if (!os::is_kind(walked, FileKind::link)) continue;
      if (!user_.tracked.has(walked) && !user_.is_built(real(walked))) found_.data.insert(walked);
      return add_named(real(*path), is_program);
    }
    if (!is_program) return add(walked);
    if (user_.tracked.has(walked)) return;
    // A script may need the files around it.
    const Path top = untracked_top(walked);
    if (is_supplied(walked) && !user_.is_built(top)) {
      found_.packages.insert(top);
    } else {
      add(os::holds_machine_code(walked) ? walked : top);
    }
  }

  /// The outermost folder around the path that holds nothing tracked, or else the path itself.
  [[nodiscard]] Path untracked_top(Path path) const {
    while (path.parent_path() != user_.root && !user_.tracked.has(path.parent_path())) {
      path = path.parent_path();
    }
    return path;
  }

 private:
  void add(const Path& path) {
    if (!visited_.insert(path).second || !os::is_readable(path)) return;
    const bool is_tracked = path == user_.root || user_.tracked.has(path);
    if (!is_tracked && user_.is_built(real(path))) return;
    if (is_environment(path)) {
      found_.packages.insert(path);
    } else if (os::is_kind(path, FileKind::folder)) {
      const std::vector<std::string> names = os::list_folder(path);
      if (names.empty() && !is_tracked) found_.data.insert(path);
      for (const std::string& name : names) {
        // Python could take the user's compiled modules for the slot's own.
        if (name != ".git" && name != "__pycache__") add(path / name);
      }
    } else if (os::is_kind(path, FileKind::link)) {
      add_named(path, false);
    } else if (!is_tracked && os::holds_machine_code(path)) {
      (is_supplied(path) ? found_.packages : found_.machine_code).insert(path);
    } else if (!is_tracked && os::is_regular_file(path)) {
      found_.data.insert(path);
    }
  }

  [[nodiscard]] bool is_environment(const Path& path) const {
    return os::is_kind(path, FileKind::folder) && !user_.tracked.has(path) &&
           (os::exists(path / "pyvenv.cfg") || os::exists(path / "conda-meta") ||
            path.filename() == "vcpkg_installed" || path.filename() == "node_modules");
  }

  [[nodiscard]] bool is_supplied(const Path& path) const {
    const Path top = untracked_top(path);
    return std::ranges::any_of(supplied_, [&](const Path& given) {
      return lies_in(given, top) || (lies_in(top, given) && lies_in(given, user_.root));
    });
  }

  const UserBuild& user_;
  const Paths& supplied_;
  Inputs& found_;
  PathMap to_real_;
  Paths visited_;
};

/// False if there is no room for it.
bool share_input(const Path& input, bool as_link, const UserBuild& user, const Side& slot) {
  const Path twin = place_of_input(input, slot);
  const Path folder = twin.parent_path();
  // In another commit, a file or a link out of it may stand where the user has a folder.
  if (!lies_in(folder, slot.tree) || os::status_of(twin) || os::is_regular_file(folder) ||
      !lies_in(real(folder), slot.tree)) {
    return true;
  }
  if (as_link) {
    os::make_link(input, twin);
  } else if (os::is_kind(input, FileKind::link)) {
    // No link leads back into the work tree, where the slot could write through it.
    const Path target = real(input);
    os::make_link(lies_in(target, user.root) ? slot.paths.twin_of(target).value_or(target) : target,
                  twin);
  } else if (os::is_folder(input)) {
    os::make_folders(twin);
  } else if (os::mirror_file(input, twin)) {
    os::set_modified(
        twin, os::status_of(input).value_or(os::FileStatus()).modified_ns / copies_time_divisor);
  } else {
    return false;
  }
  return true;
}

}  // namespace

Inputs::Inputs(const UserBuild& user, const NamedPaths& named) {
  InputFinder finder(user, named.supplied, *this);
  for (const Path& path : named.programs) finder.add_named(path, true);
  for (const Path& path : named.data) finder.add_named(path, false);
  for (const Path& path : named.supplied) {
    if (lies_in(path, user.root) && !user.tracked.has(path) && os::is_folder(path))
      package_folders.insert(finder.untracked_top(path));
  }
  for (const Path& path : packages) package_folders.insert(finder.untracked_top(path));
}

Path place_of_input(const Path& input, const Side& slot) {
  return slot.paths.twin_of(input.parent_path()).value_or(Path()) / input.filename();
}

Paths share_data(const Inputs& inputs, const UserBuild& user, const Side& slot) {
  Paths too_large;
  for (const Path& package : inputs.packages) share_input(package, true, user, slot);
  for (const Path& input : inputs.data) {
    if (!share_input(input, false, user, slot)) too_large.insert(input);
  }
  return too_large;
}

void share_machine_code(const Inputs& inputs, const UserBuild& user, const Side& slot) {
  for (const Path& input : inputs.machine_code) share_input(input, false, user, slot);
}

bool is_current_copy(const Path& file, const Path& input) {
  auto expected = os::status_of(input);
  if (expected) expected->modified_ns /= copies_time_divisor;
  return expected && os::status_of(file) == expected;
}

void link_neighbours(const UserBuild& user, const Side& slot) {
  os::make_folders(slot.build);
  for (Path folder : {user.root, user.place_of_build}) {
    while (folder != slot.top) {
      folder = folder.parent_path();
      if (lies_in(folder, user.root) || lies_in(folder, user.build) || !os::is_readable(folder))
        continue;
      // The system's own folders are reached by absolute paths.
      if (folder == "/" && user.root.parent_path() != "/") continue;
      for (const std::string& name : os::list_folder(folder)) {
        const Path link = rebased(folder, slot.top, slot.slot_folder) / name;
        // A folder that the build writes into is one that each side makes for itself.
        if (!name.starts_with('.') && !os::status_of(link) && !user.writes(folder / name))
          os::make_link(folder / name, link);
      }
    }
  }
  if (!os::status_of(slot.slot_folder / "source"))
    os::make_link(slot.tree, slot.slot_folder / "source");
}

bool is_neighbour(const Path& path, const Side& slot) {
  return os::is_kind(path, FileKind::link) && !lies_in(path, slot.tree) &&
         !lies_in(path, slot.build) && !lies_in(real(path), slot.slot_folder);
}

}  // namespace benchgate::reference
