#include "reference/slots/user_options.h"

#include <algorithm>

#include "model/console_only.h"
#include "model/error.h"
#include "model/names.h"
#include "model/text.h"
#include "os/process.h"
#include "os/system.h"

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
  // A slot has a folder of its own for dependencies, and must be free to fill it.
  return entry.is_option() && !entry.type.empty() && !entry.value.ends_with("-NOTFOUND") &&
         !any_glob_matches(
             {"BENCHGATE_EXECUTABLE", "CMAKE_PROJECT_INCLUDE", "FETCHCONTENT_*_DISCONNECTED*"},
             name);
}

/// Undoes what a project adds to a value at each configure. `rewritten` is `value` after one more
/// configure, which shows what is added.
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
  OptionFinder(Slot& candidate, const std::string& preset)
      : slot_(candidate),
        cache_(candidate.user.cache),
        typed_(typed_options(cache_)),
        found_{preset} {}

  UserOptions find() && {
    sort_out_the_sure();
    Cache fresh;
    for (int attempt = 0; attempt < most_fresh_configures; ++attempt) {
      // A configure that fails has still written the defaults that it got to.
      configure();
      fresh = read_cache(slot_.build);
      if (!take_later_edits(fresh) && !choose_from(fresh)) break;
    }
    undo_additions(fresh);
    // The candidate never declared these options, but the reference may, so they are passed on.
    for (const auto& item : unsure_) {
      if (!lies_in(item.second.value, slot_.user.project.binary_dir)) chosen_.insert(item);
    }
    configure().require(
        "your project doesn't configure in its slot",
        "\nif it needs a variable that was set only while you configured, or a file that git "
        "ignores, give that with -D");
    return std::move(found_);
  }

 private:
  const Step& configure() {
    std::vector<std::string> arguments = found_.arguments_for(slot_);
    if (!last_step_ || arguments != last_arguments_) last_step_ = slot_.configure(arguments);
    last_arguments_ = std::move(arguments);
    return *last_step_;
  }

  void sort_out_the_sure() {
    for (const auto& [name, entry] : cache_) {
      if (!is_forwardable(name, entry)) continue;
      // Not even the first attempt may fetch into the user's folder.
      const bool sure = typed_.contains(name) || name == "FETCHCONTENT_BASE_DIR" ||
                        (entry.type == "UNINITIALIZED" && found_.preset.empty());
      (sure ? chosen_ : unsure_)[name] = entry;
      // CMake itself makes a typed path or program absolute.
      if (typed_.contains(name) &&
          entry.value.starts_with('/') == typed_.at(name).starts_with('/')) {
        chosen_[name].value = typed_.at(name);
      }
    }
  }

  /// If the project leaves a typed value alone and yet the cache has another, the user edited it.
  bool take_later_edits(const Cache& fresh) {
    bool taken = false;
    for (auto& [name, entry] : chosen_) {
      if (entry.value == cache_.at(name).value ||
          value_in(fresh, name) != slot_.own_value(name, entry)) {
        continue;
      }
      entry = cache_.at(name);
      taken = true;
    }
    return taken;
  }

  /// What the project adds to an entry, such as to the flags from CFLAGS, is not the user's choice.
  void undo_additions(const Cache& fresh) {
    for (const auto& [name, entry] : Cache(chosen_)) {
      if (typed_.contains(name) || entry.value.empty()) continue;
      const std::string value =
          without_additions(entry.value, slot_.as_users(value_in(fresh, name)));
      if (value == entry.value) continue;
      found_.defaults.erase(name);
      chosen_[name].value = value;
      if (value.empty()) chosen_.erase(name);
    }
  }

  /// Finds the first layer with entries that differ from the `fresh` defaults, and takes those as
  /// the user's choices. Entries that prove to be defaults are dropped. False if none was taken.
  bool choose_from(const Cache& fresh) {
    const auto is_default = [&](const Cache::value_type& item) {
      const auto& [name, entry] = item;
      if (!fresh.contains(name)) return false;
      const std::string& value = fresh.at(name).value;
      // A value that names the user's path even in the slot is no default to keep: it must be
      // passed on, so that each side gets its own path.
      return value == entry.value ? slot_.own_value(name, entry) == value
                                  : slot_.as_users(value) == entry.value;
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
        // These are no real defaults: the slot may lack the file to be found, or hold the user's
        // path.
        if (value == entry.value || value.ends_with("-NOTFOUND")) continue;
        found_.defaults[name] = slot_.as_users(value);
      }
    }
    if (!unexplained.empty()) chosen_.merge(unexplained.begin()->second);
    const bool settled = unexplained.empty() || unexplained.begin()->first == OptionLayer::others;
    std::erase_if(unsure_, [&](const auto& item) {
      return chosen_.contains(item.first) || (settled && is_default(item));
    });
    return !unexplained.empty();
  }

  Slot& slot_;
  const Cache& cache_;
  std::map<std::string, std::string> typed_;
  UserOptions found_;
  Cache& chosen_ = found_.chosen;
  Cache unsure_;
  std::vector<std::string> last_arguments_;
  std::optional<Step> last_step_;
};

/// Text that changes with anything of the user's build that could change the options found.
std::string recipe_of(const UserBuild& user, const std::string& preset) {
  std::string text = os::read_bytes(user.build / "CMakeCache.txt");
  for (const auto& [target, words] : user.commands.compile_words) {
    text += join({words.begin(), words.end()}, " ");
  }
  return fmt::format("{:x} {} {}", stable_hash(text), preset, os::own_executable());
}

void store(const UserOptions& options, const Path& file) {
  std::vector<spec::Record> records;
  for (const auto& [name, entry] : options.chosen) {
    records.insert(records.end(), {{"name", name}, {"type", entry.type}, {"value", entry.value}});
    if (options.defaults.contains(name)) records.push_back({"default", options.defaults.at(name)});
  }
  os::write_file(file, spec::format_records(records));
}

UserOptions recall(const Path& file, const std::string& preset) {
  UserOptions options = {preset};
  for (const spec::Layer& option : spec::layers_from(spec::read_records(file), "name")) {
    options.chosen[option.text("name")] = {option.text("type"), option.text("value")};
    if (option.has("default")) options.defaults[option.text("name")] = option.text("default");
  }
  return options;
}

}  // namespace

std::vector<std::string> UserOptions::arguments_for(const Slot& slot) const {
  const Cache& cache = slot.user.cache;
  std::vector<std::string> arguments = {"-G", value_in(cache, "CMAKE_GENERATOR")};
  if (!preset.empty()) arguments.push_back("--preset=" + preset);
  for (const std::string& script : items_of(value_in(cache, "_BENCHGATE_CACHE_SCRIPTS"))) {
    if (os::is_regular_file(script))
      arguments.push_back("-C" + slot.own_value("", {.value = script}));
  }
  for (const auto& [name, entry] : chosen) {
    const std::string type = entry.type == "UNINITIALIZED" ? "" : ':' + entry.type;
    arguments.push_back(fmt::format("-D{}{}={}", name, type, slot.own_value(name, entry)));
  }
  // One runner serves both sides, so a slot need not build its own.
  arguments.push_back("-DBENCHGATE_EXECUTABLE=" + os::own_executable());
  return arguments;
}

std::string usable_preset(const Slot& slot) {
  const std::string name = value_in(slot.user.cache, "_BENCHGATE_PRESET");
  if (name.empty()) return "";
  const Command list = cmake_command(slot.user.project, {"-S", slot.source, "--list-presets"});
  std::string presets;
  os::run(list, {os::collector(presets, list)});
  return presets.find("  \"" + name + '"') == std::string::npos ? "" : name;
}

UserOptions configure_as_user(Slot& candidate, const std::string& preset) {
  const Path file = candidate.private_file("options");
  const std::string recipe = recipe_of(candidate.user, preset);
  if (candidate.record.recipe == recipe) return recall(file, preset);
  UserOptions options = OptionFinder(candidate, preset).find();
  store(options, file);
  candidate.record.recipe = recipe;
  return options;
}

void refuse_stale_defaults(const UserOptions& options, Slot& reference) {
  if (options.defaults.empty()) return;
  UserOptions without = options;
  std::erase_if(without.chosen,
                [&](const auto& item) { return options.defaults.contains(item.first); });
  reference.configure(without.arguments_for(reference));
  const Cache of_reference = read_cache(reference.build);
  const std::string& build = reference.user.project.binary_dir;
  for (const auto& [name, in_candidate] : options.defaults) {
    const CacheEntry& entry = reference.user.cache.at(name);
    if (!of_reference.contains(name) ||
        of_reference.at(name).value != reference.own_value(name, entry))
      continue;
    fail(
        "your build's cache keeps {0}={1}, the reference's default, but your project's default is "
        "now '{2}', so that change would not be measured\n"
        "take the new default with\n  {3}\nor say that the old one is meant with\n  {4}",
        name, console_only(entry.value), in_candidate, shell_line({"cmake", "-U", name, build}),
        shown_command({"cmake", fmt::format("-D{}={}", name, entry.value), build}));
  }
}

}  // namespace benchgate::reference
