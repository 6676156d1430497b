#include "reference/fingerprint.h"

#include <fmt/format.h>

#include <algorithm>
#include <map>

#include "model/text.h"
#include "os/file.h"
#include "os/file_tree.h"
#include "os/linked_file.h"
#include "reference/tools/paths.h"
#include "spec/records.h"

namespace benchgate::reference {
namespace {

/// A larger file of data is not held in memory, and so is not searched for the slot's name.
constexpr std::int64_t largest_searched_bytes = std::int64_t{1} << 26;

/// In rising order: of several uses of one file, the highest counts.
enum class FileUse { asked_about, loaded_as_code, read };

std::string hash_without(const Path& slot, const std::string& text) {
  return std::to_string(std::hash<std::string>()(replace_all(text, slot.native(), "<slot>")));
}

std::string look_of(const Path& path, FileUse use, const Path& slot) {
  if (os::is_folder(path)) {
    return use == FileUse::read ? hash_without(slot, join(os::list_folder(path), "/")) : "";
  }
  if (use != FileUse::read) {
    if (const std::string code = os::loaded_bytes(path); !code.empty())
      return hash_without(slot, code);
  }
  const bool fits = os::status_of(path).value_or(os::FileStatus()).size <= largest_searched_bytes;
  return fits ? hash_without(slot, os::try_read(path).value_or("")) : content_hash(path);
}

/// A run with more repetitions than the traced one may go on to further files of a kind.
void add_files_of_its_kind(const Path& file, std::map<Path, FileUse>& files) {
  for (const std::string& name : os::list_folder(file.parent_path())) {
    if (Path(name).extension() == file.extension() && name != "CMakeCache.txt")
      files.try_emplace(file.parent_path() / name, FileUse::asked_about);
  }
}

/// A server's files show only in the first footprint that is taken, so later ones are incomplete.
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
  const Path& slot = footprint.side.slot_folder;
  if (slot.empty() || !footprint.of_run.was_traced() || footprint.of_set_ups.saw_foreign_code ||
      !footprint.failure.empty() || talks_to_a_server(footprint)) {
    return std::nullopt;
  }
  const Source& source = *footprint.source;
  const bool was_cut_short =
      (source.has_reps() && !source.sampling.reps) || source.as<ToolFormat>();
  std::map<Path, FileUse> files;
  const auto add = [&](const Path& path, FileUse use) {
    FileUse& known = files[as_source(path)];
    known = std::max(known, use);
  };
  for (const Path& program : programs) add(slot / program, FileUse::loaded_as_code);
  for (const os::UsedFiles* used : {&footprint.of_run, &footprint.of_set_ups}) {
    for (const Path& path : used->tested) {
      if (lies_in(path, slot)) add(path, FileUse::asked_about);
    }
    for (const Path& path : used->opened) {
      const bool is_code = used->run.contains(path);
      add(path, is_code ? FileUse::loaded_as_code : FileUse::read);
      if (was_cut_short && !is_code && lies_in(path, slot) && !os::is_folder(path))
        add_files_of_its_kind(as_source(path), files);
    }
  }
  std::string text;
  const spec::Catalog& project = footprint.side.project.value();
  for (const std::string& each : {id, project.header(id).suite + ".suite"}) {
    for (const spec::Layer& layer : project.layers(each))
      text += spec::format_records(layer.records);
  }
  for (const auto& [path, use] : files) {
    // A missing file is left out. If the other side has it, it shows in that side's fingerprint.
    if (!os::exists(path)) continue;
    text += fmt::format("{}\n{} {}\n", path.native(), static_cast<int>(use),
                        lies_in(path, slot) ? look_of(path, use, slot) : "");
  }
  return hash_without(slot, text);
}

}  // namespace benchgate::reference
