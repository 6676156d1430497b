#include "reference/slots/build_record.h"

#include <algorithm>

#include "model/names.h"
#include "model/text.h"
#include "os/file.h"
#include "os/file_tree.h"
#include "os/system.h"
#include "reference/tools/paths.h"

namespace benchgate::reference {
namespace {

/// The look of a path for which only its existence matters.
constexpr const char* present = "+";

/// Text that changes when a step that read the file, or listed the folder, would find it otherwise.
std::string look_of(const Path& path) {
  const auto status = os::status_of(path);
  if (!status || !os::is_readable(path)) return status ? present : "-";
  if (status->kind == os::FileStatus::Kind::folder) {
    return std::to_string(stable_hash(join(os::list_folder(path), "/")));
  }
  // Git writes its index anew even where nothing has changed.
  if (path.parent_path().filename() == ".git") return content_hash(path);
  return fmt::format("{},{}", status->size, status->modified_ns);
}

}  // namespace

std::optional<BuildRecord> BuildRecord::take(const Side& slot) {
  const Path file = slot.private_file("record");
  if (!os::exists(file)) return std::nullopt;
  const spec::Layer stored = {spec::read_records(file)};
  os::remove_all(file);
  if (stored.text("build") != slot.build || stored.text("tree") != slot.tree) return std::nullopt;
  BuildRecord record;
  record.recipe = stored.text("recipe");
  record.environment = stored.text("environment");
  record.untraced_content = stored.text("untraced");
  const std::map<std::string, Paths*> lists = {{"tested", &record.used.tested},
                                               {"compiled", &record.used.compiled},
                                               {"opened", &record.used.opened},
                                               {"made", &record.made}};
  for (const auto& [key, value] : stored.records) {
    const std::size_t gap = value.find(' ');
    if (key == "written") record.written_outside[value.substr(gap + 1)] = value.substr(0, gap);
    if (!lists.contains(key)) continue;
    lists.at(key)->insert(value.substr(gap + 1));
    record.looks_[value.substr(gap + 1)] = value.substr(0, gap);
  }
  return record;
}

bool BuildRecord::still_holds() const {
  return std::ranges::all_of(looks_, [](const auto& entry) {
    const auto& [path, look] = entry;
    return look == present ? os::status_of(path).has_value() : look == look_of(path);
  });
}

void BuildRecord::store(const Side& slot, const Paths& watched) const {
  std::vector<spec::Record> records = {{"build", slot.build},
                                       {"tree", slot.tree},
                                       {"recipe", recipe},
                                       {"environment", environment},
                                       {"untraced", untraced_content}};
  const auto add = [&](const char* key, const Path& path, bool by_content) {
    const bool may_change = is_in_cache_folder(path) ||
                            (written_outside.contains(path) && !used.compiled.contains(path));
    if (may_change && !lies_in(path, slot.slot_folder)) return;
    by_content &= !written_outside.contains(path);
    const std::string look = by_content || !os::status_of(path) ? look_of(path) : present;
    records.push_back({key, look + ' ' + path.native()});
  };
  // When a path has two looks the later one counts, so the stricter ones come last.
  for (const Path& path : made) add("made", path, !os::is_folder(path));
  for (const auto& [key, list] :
       {std::pair("tested", &used.tested), std::pair("compiled", &used.compiled)}) {
    for (const Path& path : *list) {
      if (!made.contains(path)) add(key, path, false);
    }
  }
  for (const Paths* list : {&used.opened, &watched}) {
    for (const Path& path : *list) {
      if (!made.contains(path)) add("opened", path, true);
    }
  }
  std::vector<std::string> outside;
  for (const auto& [path, hash] : written_outside) {
    records.push_back({"written", hash + ' ' + path.native()});
    outside.push_back(path);
  }
  spec::write_names(slot.private_file("written"), outside);
  os::write_file(slot.private_file("record"), spec::format_records(records));
}

Paths written_outside(const Side& side) {
  if (side.slot_folder.empty()) return {};
  const std::vector<std::string> files = spec::read_names(side.private_file("written"));
  return {files.begin(), files.end()};
}

bool is_in_cache_folder(const Path& path) {
  static const Path folder = real(
      os::environment("XDG_CACHE_HOME").value_or(os::environment("HOME").value_or("") + "/.cache"));
  static const Path of_ccache = os::environment("CCACHE_DIR").value_or("");
  return lies_in(path, folder) || lies_in(path, of_ccache) ||
         path.native().find("/benchgate/ccache/") != std::string::npos;
}

}  // namespace benchgate::reference
