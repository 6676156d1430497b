#include "reference/graft_script.h"

#include <algorithm>

#include "model/text.h"

namespace benchgate::reference {
namespace {

/// The candidate's targets, as cmake/module/Describe.cmake wrote them down. Keys in capitals are a
/// target's properties.
struct Description {
  explicit Description(const Slot& candidate) {
    const Path file = candidate.build / "benchgate/described";
    if (!os::exists(file)) fail("your CMakeLists.txt sets CMAKE_PROJECT_INCLUDE");
    const std::vector<spec::Record> records = spec::read_records(file);
    top_folder.records.assign(records.begin(),
                              std::ranges::find(records, "target", &spec::Record::key));
    for (const spec::Layer& target : spec::layers_from(records, "target"))
      targets[target.text("target")] = target;
  }

  /// The target, and all that it links, directly or not. Unlike the File API's, these include
  /// imported and interface libraries.
  [[nodiscard]] std::vector<const spec::Layer*> closure_of(const std::string& name) const {
    std::vector<const spec::Layer*> closure;
    for (std::vector<std::string> pending = {name}; !pending.empty();) {
      const auto target = targets.find(pending.back());
      pending.pop_back();
      if (target == targets.end() || std::ranges::count(closure, &target->second) > 0) continue;
      closure.push_back(&target->second);
      std::ranges::move(items_of(target->second.text("linked")), std::back_inserter(pending));
    }
    return closure;
  }

  spec::Layer top_folder;
  std::map<std::string, spec::Layer> targets;
};

/// A target's sources by their absolute paths, but for generator expressions, which stay.
std::vector<std::string> sources_of(const spec::Layer& target) {
  std::vector<std::string> sources = items_of(target.text("sources"));
  for (std::string& source : sources) {
    if (source.find_first_of("<>") != std::string::npos) continue;
    const Path written = Path(target.text("folder")) / source;
    source = real(os::exists(written) ? written : Path(target.text("folder_BINARY_DIR")) / source);
  }
  return sources;
}

std::string call(std::string_view command, std::vector<std::string> arguments) {
  for (std::string& argument : arguments) argument = cmake_word(argument);
  return fmt::format("{}({})\n", command, join(arguments, " "));
}

/// The items of the list that the other lacks.
std::vector<std::string> items_beyond(const std::string& list, const std::string& other) {
  std::vector<std::string> items = items_of(list);
  for (const std::string& item : items_of(other)) {
    if (const auto found = std::ranges::find(items, item); found != items.end()) items.erase(found);
  }
  return items;
}

class ScriptWriter {
 public:
  ScriptWriter(const Slot& reference, const Slot& candidate)
      : reference_(reference),
        candidate_(candidate),
        described_(candidate),
        across_(reference.paths_from(candidate)),
        to_build_({{candidate.build, reference.build}}) {}

  /// What enables the languages that the reference lacks. It must come right after its project().
  std::string enabling;

  std::string write(const std::vector<Graft>& grafts, const std::string& enabled_before) {
    std::set<std::string> libraries;
    std::string declared;
    std::string aliases;
    std::string own_commands;
    for (const Graft& graft : grafts) {
      view_ = graft.view;
      // The build may lie in the tree, and holds what FetchContent got.
      to_view_ = PathMap({{candidate_.tree, view_}, {candidate_.build, candidate_.build}});
      const std::vector<const spec::Layer*> closure = described_.closure_of(graft.target);
      own_commands += declare_program(graft, closure);
      for (const spec::Layer* library : closure) {
        const std::string name = library->text("target");
        if (library == closure[0] || !libraries.insert(name).second) continue;
        if (library->has("alias_of")) {
          aliases +=
              unless_known(name, call("add_library", {name, "ALIAS", library->text("alias_of")}));
        } else {
          declared += find_renamed(name, *library) + unless_known(name, declare(name, *library));
        }
      }
    }
    return enable_languages(enabled_before) + declared + aliases + own_commands;
  }

 private:
  /// Adds to `enabling` the languages that the reference lacks, and returns the commands that set
  /// their flags.
  std::string enable_languages(const std::string& enabled_before) {
    const Cache of_reference = read_cache(reference_.build);
    std::string flags;
    for (const std::string& language : languages_) {
      const std::string compiler = fmt::format("CMAKE_{}_COMPILER", language);
      const std::string path = value_in(candidate_.user.cache, compiler);
      const std::string lines = fmt::format("set({} {} CACHE FILEPATH \"\")\nenable_language({})\n",
                                            compiler, cmake_word(path), language);
      const bool is_its_own =
          of_reference.contains(fmt::format("CMAKE_{}_FLAGS_DEBUG", language)) &&
          enabled_before.find(lines) == std::string::npos;
      if (is_its_own || path.empty()) continue;
      enabling += lines;
      const std::string variable = fmt::format("CMAKE_{}_FLAGS", language);
      flags += call("set", {variable, described_.top_folder.text("folder_" + variable)});
    }
    return flags;
  }

  static std::string unless_known(const std::string& name, const std::string& commands) {
    return fmt::format("if(NOT TARGET {})\n{}endif()\n", cmake_word(name), commands);
  }

  [[nodiscard]] std::string find_renamed(const std::string& name,
                                         const spec::Layer& library) const {
    const std::string type = library.text("type");
    if (!library.has("folder") || (type != "STATIC_LIBRARY" && type != "SHARED_LIBRARY")) return "";
    const std::string sources = across_.moved(join(sources_of(library), ";"), always);
    return unless_known(name, call("_benchgate_find_renamed", {name, type, sources}));
  }

  /// A header that only the candidate generates must not hide one of the reference's.
  [[nodiscard]] std::string with_candidates_last(const std::string& folders) const {
    std::vector<std::string> items = items_of(folders);
    std::stable_partition(items.begin(), items.end(),
                          [&](const std::string& item) { return !is_candidates(item); });
    return join(items, ";");
  }

  [[nodiscard]] bool is_candidates(const std::string& folder) const {
    return folder.find(candidate_.build) != std::string::npos;
  }

  /// A file that configuring made is the reference's own, where it has one.
  [[nodiscard]] std::string moved(const std::string& text) const {
    return to_build_.moved(to_view_.moved(text, always), where_twin_exists);
  }

  static std::string append(const std::string& name, const std::string& property,
                            const std::string& value) {
    if (value.empty()) return "";
    return call("set_property", {"TARGET", name, "APPEND", "PROPERTY", property, value});
  }

  std::string declare(const std::string& name, const spec::Layer& target) {
    const std::string type = replace_all(target.text("type"), "_LIBRARY", "");
    std::string text;
    if (target.has("folder")) {
      std::vector<std::string> sources = sources_of(target);
      for (std::string& source : sources) {
        if (source.ends_with(".c")) languages_.insert("C");
        if (!source.ends_with(".c") && !source.ends_with(".h")) languages_.insert("CXX");
        source = moved(source);
      }
      text = call("_benchgate_graft", {name, type, join(sources, ";"), "TREE", reference_.tree,
                                       "VIEW", view_, "GROUP", grafted_group});
      if (type != "INTERFACE") text += settings_of_folder(name, target);
    } else if (type == "EXECUTABLE") {
      text = call("add_executable", {name, "IMPORTED"});
    } else {
      text = call("add_library", {name, type, "IMPORTED"});
    }
    for (const auto& [key, value] : target.records) {
      if (key[0] < 'A' || key[0] > 'Z' || key == "COMPILE_FLAGS") continue;
      if (key == "COMPILE_OPTIONS") {
        const std::string of_top = described_.top_folder.text("folder_COMPILE_OPTIONS");
        text += append(name, key, moved(join(items_beyond(value, of_top), ";")));
      } else if (key == "INCLUDE_DIRECTORIES") {
        std::vector<std::string> folders = items_of(moved(value));
        // A program gets these after those of its libraries.
        if (type == "EXECUTABLE")
          std::erase_if(folders, [&](const std::string& folder) { return is_candidates(folder); });
        text += append(name, key, with_candidates_last(join(folders, ";")));
      } else if (key.ends_with("COMPILE_DEFINITIONS")) {
        text += append(name, key, across_.moved(value, always));
      } else if (key == "LINK_OPTIONS" || key == "LINK_LIBRARIES") {
        text += append(name, key, moved(without_folder_marks(value)));
      } else {
        text += call("set_property",
                     {"TARGET", name, "PROPERTY", key, moved(without_folder_marks(value))});
      }
    }
    return text + definitions_of_folder(name, target);
  }

  /// CMake puts "::@" marks around the libraries that another directory added to a target.
  static std::string without_folder_marks(const std::string& list) {
    std::vector<std::string> items = items_of(list);
    std::erase_if(items, [](const std::string& item) { return item.starts_with("::@"); });
    return join(items, ";");
  }

  /// The flags of the whole project are the reference's, so that a change to them is measured.
  [[nodiscard]] std::string settings_of_folder(const std::string& name,
                                               const spec::Layer& target) const {
    const bool is_c = std::ranges::any_of(
        sources_of(target), [](const std::string& source) { return source.ends_with(".c"); });
    const std::string key = is_c ? "folder_CMAKE_C_FLAGS" : "folder_CMAKE_CXX_FLAGS";
    std::string flags = target.text(key);
    const std::string of_top = described_.top_folder.text(key);
    if (const std::size_t at = flags.find(of_top); at != std::string::npos) {
      flags.erase(at, of_top.size());
    }
    return call("set_property", {"TARGET", name, "PROPERTY", "COMPILE_FLAGS",
                                 moved(flags + ' ' + target.text("COMPILE_FLAGS"))});
  }

  [[nodiscard]] std::string definitions_of_folder(const std::string& name,
                                                  const spec::Layer& target) const {
    if (!target.has("folder") || target.text("type") == "INTERFACE_LIBRARY") return "";
    const std::string key = "folder_COMPILE_DEFINITIONS";
    const std::string of_top = described_.top_folder.text(key);
    std::string text =
        append(name, "COMPILE_DEFINITIONS",
               across_.moved(join(items_beyond(target.text(key), of_top), ";"), always));
    for (const std::string& definition : items_of(of_top)) {
      text += call("_benchgate_define_unless_set", {name, across_.moved(definition, always)});
    }
    return text;
  }

  /// The reference's library may not say where its headers are, so the candidate's include folders
  /// are added last.
  std::string declare_program(const Graft& graft, const std::vector<const spec::Layer*>& closure) {
    const std::string& name = graft.name;
    const std::string headers = name + "-headers";
    std::string text =
        declare(name, *closure[0]) +
        call("set_property", {"TARGET", name, "PROPERTY", "OUTPUT_NAME", graft.target}) +
        call("add_library", {headers, "INTERFACE"}) + append(name, "LINK_LIBRARIES", headers);
    std::string folders = closure[0]->text("INCLUDE_DIRECTORIES");
    const std::string of_candidate = to_view_.moved(folders, always);
    for (const spec::Layer* library : closure) {
      if (library != closure[0] && library->has("folder")) {
        folders += ';' + library->text("INTERFACE_INCLUDE_DIRECTORIES");
      }
    }
    return text + append(headers, "INTERFACE_INCLUDE_DIRECTORIES",
                         with_candidates_last(moved(folders) + ';' + of_candidate));
  }

  const Slot& reference_;
  const Slot& candidate_;
  Description described_;
  PathMap across_;
  PathMap to_build_;
  /// The view of the program that is being declared, and the map into it.
  Path view_;
  PathMap to_view_;
  std::set<std::string> languages_;
};

}  // namespace

std::string declare_grafts(Slot& reference, const Slot& candidate,
                           const std::vector<Graft>& grafts) {
  const Path script_file = reference.build / "benchgate/grafts.cmake";
  const Path languages_file = reference.build / "benchgate/languages.cmake";
  // A language stays enabled, since the cache keeps its traces.
  std::string enabling = os::try_read(languages_file).value_or("");
  std::string script;
  if (!grafts.empty()) {
    ScriptWriter writer(reference, candidate);
    script = "cmake_policy(VERSION 3.22...4.1)\n" + writer.write(grafts, enabling);
    if (enabling.find(writer.enabling) == std::string::npos) enabling += writer.enabling;
  }
  if (os::try_read(script_file).value_or("") == script) return "";
  os::write_file(script_file, script);
  os::write_file(languages_file, enabling);
  std::string failure = reference.regenerate().first_error();
  // No real script equals this text, so the next call configures again.
  if (!failure.empty()) os::write_file(script_file, "\n");
  return failure;
}

}  // namespace benchgate::reference
