#include "reference/fingerprint.h"

#include <fmt/format.h>

#include <algorithm>
#include <map>

#include "model/text.h"
#include "os/file_tree.h"
#include "os/linked_file.h"
#include "reference/folders.h"

namespace benchgate::reference {
namespace {

/// A larger file of data is not held in memory, and so is not searched for the slot's name.
constexpr std::int64_t largest_searched_bytes = std::int64_t{1} << 26;

/// Each counts for more than the one before.
enum class Reading { asked_about, loaded_as_code, read };

std::string hash_without(const Path& home, const std::string& text) {
  return std::to_string(std::hash<std::string>()(replace_all(text, home.native(), "<slot>")));
}

std::string look_of(const Path& path, Reading reading, const Path& home) {
  if (os::is_folder(path)) {
    return reading == Reading::read ? hash_without(home, join(os::list_folder(path), "/")) : "";
  }
  if (reading != Reading::read) {
    if (const std::string code = os::loaded_bytes(path); !code.empty())
      return hash_without(home, code);
  }
  const bool fits = os::status_of(path).value_or(os::FileStatus()).size <= largest_searched_bytes;
  return fits ? hash_without(home, os::try_read(path).value_or("")) : content_hash(path);
}

/// A run with more repetitions than the traced one may go on to further files of a kind.
void add_files_of_its_kind(const Path& file, std::map<Path, Reading>& files) {
  for (const std::string& name : os::list_folder(file.parent_path())) {
    if (Path(name).extension() == file.extension() && name != "CMakeCache.txt")
      files.try_emplace(file.parent_path() / name, Reading::asked_about);
  }
}

/// A server's files are in no footprint but the first.
bool talks_to_a_server(const Footprint& footprint) {
  const auto is_channel = [](const Path& path) {
    return !os::is_regular_file(path) && !os::is_folder(path);
  };
  return !footprint.of_run.reached.empty() || !footprint.of_set_ups.served.empty() ||
         std::ranges::any_of(footprint.of_run.opened, is_channel);
}

}  // namespace

std::optional<std::string> fingerprint_of(const Footprint& footprint, const std::string& id,
                                          const Paths& programs) {
  const Path& home = footprint.side.home;
  if (home.empty() || !footprint.of_run.was_traced || footprint.has_failed ||
      talks_to_a_server(footprint)) {
    return std::nullopt;
  }
  const Source& source = *footprint.source;
  const bool was_cut_short =
      (source.has_reps() && !source.sampling.reps) || source.as<ToolFormat>();
  std::map<Path, Reading> files;
  const auto add = [&](const Path& path, Reading reading) {
    Reading& known = files[as_source(path)];
    known = std::max(known, reading);
  };
  for (const Path& program : programs) add(home / program, Reading::loaded_as_code);
  for (const os::UsedFiles* used : {&footprint.of_run, &footprint.of_set_ups}) {
    for (const Path& path : used->tested) {
      if (lies_in(path, home)) add(path, Reading::asked_about);
    }
    for (const Path& path : used->opened) {
      const bool is_code = used->run.contains(path);
      add(path, is_code ? Reading::loaded_as_code : Reading::read);
      if (was_cut_short && !is_code && lies_in(path, home) && !os::is_folder(path))
        add_files_of_its_kind(as_source(path), files);
    }
  }
  std::string text;
  const spec::Catalog& project = footprint.side.project.value();
  for (const std::string& each : {id, project.header(id).suite + ".suite"}) {
    for (const spec::Layer& layer : project.layers(each))
      text += spec::format_records(layer.records);
  }
  for (const auto& [path, reading] : files) {
    // What one side looks for in vain shows in the other's list, if that has it.
    if (!os::exists(path)) continue;
    text += fmt::format("{}\n{} {}\n", path.native(), static_cast<int>(reading),
                        lies_in(path, home) ? look_of(path, reading, home) : "");
  }
  return hash_without(home, text);
}

}  // namespace benchgate::reference
