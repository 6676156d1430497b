#include "reference/user_options.h"

#include <algorithm>

#include "model/console_only.h"
#include "model/error.h"
#include "model/text.h"
#include "os/process.h"
#include "os/system.h"
#include "reference/cmake_steps.h"
#include "reference/export.h"
#include "reference/shared_inputs.h"

namespace benchgate::reference {
namespace {

/// Options that only exist once another is set come to light one layer at each try.
constexpr int most_fresh_configures = 7;

/// The defaults of later layers follow from the values of earlier ones.
enum class OptionLayer { toolchain, tools, packages, others };

OptionLayer layer_of(const std::string& name, const CacheEntry& entry) {
  if (name == "CMAKE_TOOLCHAIN_FILE") return OptionLayer::toolchain;
  if (glob_matches("CMAKE_*_COMPILER", name) || name == "CMAKE_MAKE_PROGRAM") {
    return OptionLayer::tools;
  }
  const std::string package = name.substr(0, name.rfind("_DIR"));
  const bool found = os::exists(entry.value + '/' + package + "Config.cmake") ||
                     os::exists(entry.value + '/' + lowercase(package) + "-config.cmake");
  return found ? OptionLayer::packages : OptionLayer::others;
}

bool is_forwardable(const std::string& name, const CacheEntry& entry) {
  // The reference has a folder of its own for dependencies, and must be free to fill it.
  return entry.is_option() && !entry.type.empty() && !entry.value.ends_with("-NOTFOUND") &&
         name != "BENCHGATE_EXECUTABLE" && !glob_matches("FETCHCONTENT_*_DISCONNECTED*", name);
}

bool has_preset(const Workspace& side, const std::string& name) {
  const Command list =
      cmake_command(side.candidate.project, {"-S", side.source, "--list-presets"}, {});
  std::string presets;
  os::run(list, {os::collector(presets, list)});
  return presets.find("  \"" + name + '"') != std::string::npos;
}

/// The value before a project added to it at each configure, as it did to make `rewritten` of it.
std::string without_additions(std::string value, const std::string& rewritten) {
  const std::size_t at = rewritten.find(value);
  if (at == std::string::npos) return value;
  const std::string before = rewritten.substr(0, at);
  const std::string after = rewritten.substr(at + value.size());
  const std::size_t added = before.size() + after.size();
  while (added > 0 && value.size() >= added && value.starts_with(before) &&
         value.ends_with(after)) {
    value = value.substr(before.size(), value.size() - added);
  }
  return value;
}

class OptionFinder {
 public:
  explicit OptionFinder(const Workspace& reference)
      : reference_(reference),
        cache_(reference.candidate.cache),
        typed_(typed_options(cache_)),
        copy_(reference.candidate, reference.root, reference.home + "/defaults") {}

  std::vector<std::string> find(const NamedPaths& inputs) {
    copy_candidate(inputs);
    sort_out_the_sure();
    Cache fresh;
    for (int attempt = 0; attempt < most_fresh_configures; ++attempt) {
      fresh = fresh_cache(copy_, chosen_);
      if (!take_later_edits(fresh) && !choose_from(fresh)) break;
    }
    undo_additions(fresh);
    // What the project never declared now, it may declare in the reference.
    for (const auto& item : unsure_) {
      if (!lies_in(item.second.value, project().binary_dir)) chosen_.insert(item);
    }
    os::remove_all(copy_.home);
    refuse_stale_defaults();
    return arguments_for(reference_, chosen_);
  }

 private:
  [[nodiscard]] const Project& project() const { return reference_.candidate.project; }

  /// A copy, because a project may write into its source tree while it is configured.
  void copy_candidate(const NamedPaths& inputs) {
    os::remove_all(copy_.home);
    os::make_folders(copy_.build);
    export_work_tree(copy_.root, project().binary_dir, copy_.tree);
    SharedInputs(copy_, inputs.supplied).share(inputs.data);
  }

  void sort_out_the_sure() {
    preset_ = value_in(cache_, "_BENCHGATE_PRESET");
    if (!preset_.empty() && !(has_preset(reference_, preset_) && has_preset(copy_, preset_))) {
      preset_.clear();
    }
    const std::string scripts = value_in(cache_, "_BENCHGATE_CACHE_SCRIPTS");
    for (const std::string_view script : split(scripts, ';')) {
      if (os::is_regular_file(std::string(script))) scripts_.emplace_back(script);
    }
    for (const auto& [name, entry] : cache_) {
      if (!is_forwardable(name, entry)) continue;
      // Even the copy must not fetch into the user's folder.
      const bool sure = typed_.contains(name) || name == "FETCHCONTENT_BASE_DIR" ||
                        (entry.type == "UNINITIALIZED" && preset_.empty());
      (sure ? chosen_ : unsure_)[name] = entry;
      // CMake itself makes a typed path or program absolute.
      if (typed_.contains(name) &&
          entry.value.starts_with('/') == typed_.at(name).starts_with('/')) {
        chosen_[name].value = typed_.at(name);
      }
    }
  }

  [[nodiscard]] std::vector<std::string> arguments_for(const Workspace& side,
                                                       const Cache& options) const {
    std::vector<std::string> arguments = {"--no-warn-unused-cli", "-G",
                                          value_in(cache_, "CMAKE_GENERATOR")};
    if (!preset_.empty()) arguments.push_back("--preset=" + preset_);
    for (const std::string& script : scripts_) {
      arguments.push_back("-C" + side.paths.moved(script, where_twin_exists));
    }
    for (const auto& [name, entry] : options) {
      const std::string type = entry.type == "UNINITIALIZED" ? "" : ':' + entry.type;
      arguments.push_back(fmt::format("-D{}{}={}", name, type, side.own_value(name, entry)));
    }
    // One runner serves both sides, so the reference need not build its own.
    arguments.push_back("-DBENCHGATE_EXECUTABLE=" + os::own_executable());
    return arguments;
  }

  /// A configure that fails has still written the defaults that it got to.
  [[nodiscard]] Cache fresh_cache(const Workspace& side, const Cache& options) const {
    os::remove_all(side.build + "/CMakeCache.txt");
    os::run(side.configure_command(arguments_for(side, options)));
    return read_cache(side.build);
  }

  /// If the project leaves a typed value alone and yet the cache has another, the user edited it.
  bool take_later_edits(const Cache& fresh) {
    bool taken = false;
    for (auto& [name, entry] : chosen_) {
      if (entry.value == cache_.at(name).value ||
          value_in(fresh, name) != copy_.own_value(name, entry)) {
        continue;
      }
      entry = cache_.at(name);
      taken = true;
    }
    return taken;
  }

  /// What the project adds to an entry, as to the flags that came from CFLAGS, is no choice.
  void undo_additions(const Cache& fresh) {
    const PathMap back = copy_.paths.reversed();
    for (const auto& [name, entry] : Cache(chosen_)) {
      if (typed_.contains(name) || entry.value.empty()) continue;
      const std::string value =
          without_additions(entry.value, back.moved(value_in(fresh, name), always));
      if (value == entry.value) continue;
      defaults_.erase(name);
      chosen_[name].value = value;
      if (value.empty()) chosen_.erase(name);
    }
  }

  /// Both sides would have the old default, and the change would pass unmeasured.
  void refuse_stale_defaults() const {
    if (defaults_.empty()) return;
    Cache options = chosen_;
    std::erase_if(options, [&](const auto& item) { return defaults_.contains(item.first); });
    const Cache theirs = fresh_cache(reference_, options);
    for (const auto& [name, now] : defaults_) {
      const CacheEntry& entry = cache_.at(name);
      if (!theirs.contains(name) || theirs.at(name).value != reference_.own_value(name, entry))
        continue;
      fail(
          "your build's cache keeps {0}={1}, the reference's default, but your project's default "
          "is "
          "now '{2}', so that change would not be measured\n"
          "take the new default with\n  {3}\nor say that the old one is meant with\n  {4}",
          name, console_only(entry.value), now,
          shell_line({"cmake", "-U", name, project().binary_dir}),
          shown_command(
              {"cmake", fmt::format("-D{}={}", name, entry.value), project().binary_dir}));
    }
  }

  /// Takes the entries of the first layer that has any which `fresh` doesn't explain, and forgets
  /// the defaults. False if there are none to take.
  bool choose_from(const Cache& fresh) {
    const PathMap back = copy_.paths.reversed();
    const auto is_default = [&](const Cache::value_type& item) {
      const auto& [name, entry] = item;
      if (!fresh.contains(name)) return false;
      const std::string& value = fresh.at(name).value;
      // A path of the user's that even the copy came up with would not follow the reference.
      return value == entry.value ? copy_.own_value(name, entry) == value
                                  : back.moved(value, always) == entry.value;
    };
    std::map<OptionLayer, Cache> unexplained;
    for (const auto& item : unsure_) {
      const OptionLayer layer = layer_of(item.first, item.second);
      if (!is_default(item) && (fresh.contains(item.first) || layer != OptionLayer::others)) {
        unexplained[layer].insert(item);
      }
    }
    if (!unexplained.empty() && unexplained.begin()->first == OptionLayer::others) {
      for (const auto& [name, entry] : unexplained.begin()->second) {
        const std::string& value = fresh.at(name).value;
        // The copy may lack what is to be found, or hold the user's path.
        if (value == entry.value || value.ends_with("-NOTFOUND")) continue;
        defaults_[name] = back.moved(value, always);
      }
    }
    if (!unexplained.empty()) chosen_.merge(unexplained.begin()->second);
    const bool settled = unexplained.empty() || unexplained.begin()->first == OptionLayer::others;
    std::erase_if(unsure_, [&](const auto& item) {
      return chosen_.contains(item.first) || (settled && is_default(item));
    });
    return !unexplained.empty();
  }

  const Workspace& reference_;
  const Cache& cache_;
  std::map<std::string, std::string> typed_;
  Workspace copy_;
  std::string preset_;
  std::vector<std::string> scripts_;
  Cache chosen_;
  Cache unsure_;
  /// The candidate's fresh defaults for the chosen entries that nobody typed.
  std::map<std::string, std::string> defaults_;
};

}  // namespace

std::vector<std::string> user_options(const Workspace& reference, const NamedPaths& inputs) {
  return OptionFinder(reference).find(inputs);
}

}  // namespace benchgate::reference
