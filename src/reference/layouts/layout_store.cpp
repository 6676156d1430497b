#include "reference/layouts/layout_store.h"

#include <fmt/format.h>

#include "model/names.h"
#include "model/unit.h"
#include "os/file.h"
#include "os/file_tree.h"
#include "os/system.h"
#include "spec/records.h"

namespace benchgate::reference {
namespace {

std::int64_t size_of(const std::string& path) {
  return os::status_of(path).value_or(os::FileStatus()).size;
}

/// Changes with the file, and with the runner, which may pad in another way.
std::string stamp_of(const std::string& file) {
  std::string stamp;
  for (const std::string& path : {file, os::own_executable()}) {
    const os::FileStatus status = os::status_of(path).value_or(os::FileStatus());
    stamp += fmt::format("{} {} ", status.size, status.modified_ns);
  }
  return stamp;
}

}  // namespace

LayoutStore::LayoutStore(std::string folder, std::int64_t capacity)
    : folder_(std::move(folder)), capacity_(capacity) {}

std::string LayoutStore::folder_of(const std::string& file) const {
  return fmt::format("{}/{:x}", folder_, stable_hash(file));
}

std::optional<LayoutStore::Trial> LayoutStore::trial_of(const std::string& file) {
  const std::string folder = folder_of(file);
  in_use_.insert(folder);
  if (os::exists(folder + "/trial")) {
    const spec::Layer trial = {spec::read_records(folder + "/trial")};
    if (trial.text("stamp") == stamp_of(file)) {
      return Trial{Milliseconds(parse_number(trial.text("ms")).value_or(0)), trial.text("fault")};
    }
  }
  os::remove_all(folder);
  bytes_.reset();
  return std::nullopt;
}

void LayoutStore::record(const std::string& file, const Trial& trial) {
  os::write_file(folder_of(file) + "/trial",
                 spec::format_records({{"stamp", stamp_of(file)},
                                       {"ms", fmt::format("{}", trial.time.count())},
                                       {"fault", trial.fault}}));
}

bool LayoutStore::has(const std::string& file, long layout) const {
  return os::exists(fmt::format("{}/{}", folder_of(file), layout));
}

bool LayoutStore::fetch(const std::string& file, long layout, const std::string& place) const {
  return has(file, layout) && os::mirror_file(fmt::format("{}/{}", folder_of(file), layout), place);
}

std::int64_t LayoutStore::bytes_kept() {
  if (bytes_) return *bytes_;
  std::int64_t bytes = 0;
  for (const std::string& program : os::list_folder(folder_)) {
    for (const std::string& name : os::list_folder(os::resolve(folder_, program))) {
      bytes += size_of(fmt::format("{}/{}/{}", folder_, program, name));
    }
  }
  return bytes_.emplace(bytes);
}

void LayoutStore::keep(const std::string& file, long layout, const std::string& place) {
  const auto has_room = [&] { return bytes_kept() + size_of(place) <= capacity_; };
  for (const std::string& program : os::list_folder(folder_)) {
    if (has_room()) break;
    if (in_use_.contains(os::resolve(folder_, program))) continue;
    os::remove_all(os::resolve(folder_, program));
    bytes_.reset();
  }
  // A copy that is cut short must not pass for a layout.
  const std::string unfinished = folder_of(file) + "/copying";
  if (!has_room() || !os::mirror_file(place, unfinished)) return;
  os::move_file(unfinished, fmt::format("{}/{}", folder_of(file), layout));
  bytes_ = bytes_kept() + size_of(place);
}

}  // namespace benchgate::reference
