#include "reference/tools/build_commands.h"

#include <algorithm>

#include "formats/json.h"
#include "model/text.h"
#include "os/process.h"
#include "reference/tools/cmake.h"

namespace benchgate::reference {
namespace {

using Words = std::vector<std::string>;

Words words_in(std::string_view line, const Path& folder) {
  Words words;
  for (const std::string& word : split_words(line)) {
    const auto response =
        word.starts_with('@') ? os::try_read(folder / word.substr(1)) : std::nullopt;
    for (const std::string& each : response ? split_words(*response) : Words{word}) {
      words.push_back(replace_all(each, "\\$", "$"));
    }
  }
  return words;
}

/// Each command of the shell's line that writes a file with -o counts as a link.
void add_links(const Words& line, const Path& folder, BuildCommands& commands) {
  for (auto first = line.begin(); first != line.end();) {
    const auto last = std::find(first, line.end(), "&&");
    if (const auto flag = std::find(first, last, "-o"); last - flag > 1) {
      // A make above us must not lend the linker a job server that it can't reach.
      commands.links.try_emplace(real(folder / flag[1]),
                                 Command{{first, last}, {"MAKEFLAGS="}, folder});
    }
    first = last == line.end() ? last : last + 1;
  }
}

/// The target's name, if the path lies in a folder CMakeFiles/<target>.dir.
std::string target_of(const Path& path) {
  const auto own = std::ranges::adjacent_find(path, [](const Path& outer, const Path& inner) {
    return outer == "CMakeFiles" && inner.extension() == ".dir";
  });
  return own == path.end() ? "" : std::next(own)->stem();
}

void ask_ninja(const Project& project, const std::string& ninja, BuildCommands& commands) {
  const Path build = project.binary_dir;
  const std::string of_config = fmt::format("build-{}.ninja", project.config);
  const std::string manifest = os::exists(build / of_config) ? of_config : "build.ninja";
  const std::string listing = os::output_of(
      {.words = {ninja, "-f", manifest, "-t", "compdb", "-x"}, .working_directory = build});
  formats::read_json_entries({listing, "the output of ninja"}, "", [&](const auto& edge) {
    const std::string& line = edge.at("command").string();
    if (line.empty()) return;
    const Path output = build / edge.at("output").string();
    commands.outputs.insert(real(output));
    if (line.find(" -o ") == std::string::npos) return;
    try {
      const Words words = words_in(line, build);
      const std::string target = target_of(output.lexically_relative(build));
      if (target.empty()) return add_links(words, build, commands);
      commands.compile_words[target].insert(words.begin(), words.end());
    } catch (const Error&) {
      // Only a custom command can be more of a shell's line than is understood here.
      return;
    }
  });
}

void read_makefiles(const Project& project, BuildCommands& commands) {
  for (const Path own :
       os::try_read_lines(project.binary_dir + "/CMakeFiles/TargetDirectories.txt")) {
    // Make runs a target's commands in the folder above its CMakeFiles.
    const Path folder = own.parent_path().parent_path();
    for (const char* const name : {"flags.make", "link.txt"}) {
      for (const std::string& line : os::try_read_lines(own / name)) {
        // One comment names the compiler. The others hold words that no shell is to read.
        if (line.starts_with('#') && !line.starts_with("# compile ")) continue;
        const Words words = words_in(line, folder);
        commands.compile_words[own.stem()].insert(words.begin(), words.end());
        add_links(words, folder, commands);
      }
    }
    for (const std::string& line : os::try_read_lines(own / "cmake_clean.cmake")) {
      if (line.starts_with("  \""))
        commands.outputs.insert(real(folder / line.substr(3, line.size() - 4)));
    }
  }
}

}  // namespace

BuildCommands::BuildCommands(const Project& project) {
  const Cache cache = read_cache(project.binary_dir);
  if (uses_ninja(cache)) {
    ask_ninja(project, value_in(cache, "CMAKE_MAKE_PROGRAM"), *this);
  } else {
    read_makefiles(project, *this);
  }
}

Command writing_to(Command link, const Path& output) {
  Words& words = link.words;
  std::ranges::find(words, "-o")[1] = output;
  // Of an option that comes twice, linkers take the last.
  for (const std::string_view option : {"-Map", "--dependency-file"}) {
    const auto has_it = [&](const std::string& word) { return word.find(option) != word.npos; };
    if (std::ranges::any_of(words, has_it)) {
      words.insert(words.end(),
                   {"-Xlinker", fmt::format("{}={}{}", option, output.native(), option)});
    }
  }
  return link;
}

}  // namespace benchgate::reference
