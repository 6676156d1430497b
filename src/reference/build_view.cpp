#include "reference/build_view.h"

#include <algorithm>

#include "model/text.h"
#include "os/file.h"
#include "os/file_tree.h"
#include "os/system.h"

namespace benchgate::reference {
namespace {

constexpr std::int64_t largest_script_bytes = 1 << 20;

}  // namespace

BuildView::BuildView(Path folder, const Project& project, Paths replaced)
    : folder_(std::move(folder)), replaced_(std::move(replaced)) {
  const Path build = real(project.binary_dir);
  std::vector<Twins> roots = {{build, place_of(build)}};
  top_ = common_folder(real(project.source_dir), build);
  for (const Path& file : replaced_) {
    top_ = common_folder(top_, file);
    const Path own_folder = file.parent_path();
    if (!lies_in(file, build)) roots.push_back({own_folder, place_of(own_folder)});
  }
  paths_ = PathMap(std::move(roots));
  for (const Path& file : replaced_) mirror_folders_of(file);
}

void BuildView::mirror_folders_of(const Path& file) {
  const Path folder = file.parent_path();
  if (!mirrored_.insert(folder).second) return;
  if (folder != top_) mirror_folders_of(folder);
  os::remove_all(place_of(folder));
  for (const std::string& name : os::list_folder(folder)) {
    const Path path = folder / name;
    if (replaced_.contains(path)) continue;
    // A library's other names must lead to its replacement too.
    const bool is_alias =
        os::is_kind(path, os::FileStatus::Kind::link) && replaced_.contains(real(path));
    os::make_link(is_alias ? place_of(real(path)) : path, place_of(path));
  }
  os::make_folders(place_of(folder));
}

bool BuildView::leads_into_view(const Path& twin) const {
  return os::exists(twin) && lies_in(real(twin), folder_) &&
         (takes_folders_ || !os::is_folder(twin));
}

MoveRule BuildView::rule() const {
  return [this](const Path&, const Path& twin) { return leads_into_view(twin); };
}

void BuildView::take_in_folders(const Paths& opened) {
  takes_folders_ = true;
  std::vector<Path> scripts;
  for (const Path& file : opened) {
    const auto status = os::status_of(file);
    if (!status || status->kind != os::FileStatus::Kind::file ||
        status->size > largest_script_bytes || !paths_.twin_of(file)) {
      continue;
    }
    const std::string text = os::read_bytes(file);
    if (text.find('\0') != text.npos || paths_.paths_in(text).empty()) continue;
    mirror_folders_of(file);
    scripts.push_back(file);
  }
  // All are in place before any is changed, since one may name another.
  for (const Path& file : scripts) os::mirror_file(file, place_of(file));
  for (const Path& file : scripts) {
    os::write_file(place_of(file), paths_.moved(os::read_bytes(file), rule()));
  }
}

Command BuildView::of(Command command) const {
  if (command.empty()) return command;
  for (auto* texts : {&command.words, &command.environment}) {
    for (std::string& text : *texts) text = paths_.moved(text, rule());
  }
  for (std::string* text : {&command.working_directory, &command.input_file, &command.input}) {
    *text = paths_.moved(*text, rule());
  }
  std::vector<std::string>& entries = command.environment;
  const std::vector<std::string> inherited = paths_.moved_environment(rule());
  entries.insert(entries.begin(), inherited.begin(), inherited.end());

  // A program's own search path names the build's folders, and this comes before it.
  constexpr std::string_view variable = "LD_LIBRARY_PATH=";
  std::string search_path = os::environment("LD_LIBRARY_PATH").value_or("");
  for (const std::string& entry : entries) {
    if (entry.starts_with(variable)) search_path = entry.substr(variable.size());
  }
  std::vector<std::string> folders;
  for (const Path& file : replaced_) {
    const std::string folder = place_of(os::parent_folder(file));
    if (os::file_name(file).find(".so") != std::string::npos &&
        std::ranges::count(folders, folder) == 0) {
      folders.push_back(folder);
    }
  }
  if (folders.empty()) return command;
  if (!search_path.empty()) folders.push_back(search_path);
  entries.push_back(std::string(variable) + join(folders, ":"));
  return command;
}

Source BuildView::of(Source source) const {
  source.command = of(std::move(source.command));
  source.prepare = of(std::move(source.prepare));
  if (auto* const report = std::get_if<SelfReported>(&source.kind)) {
    // The program writes it anew, so its folder tells where it will be.
    if (!report->output_file.empty()) {
      const std::string folder = paths_.moved(os::parent_folder(report->output_file), rule());
      report->output_file = os::resolve(folder, os::file_name(report->output_file));
    }
  }
  source.rename_row = [back = paths_.reversed(),
                       earlier = source.rename_row](const std::string& row) {
    const std::string as_linked = back.moved(row, always);
    return earlier ? earlier(as_linked) : as_linked;
  };
  return source;
}

}  // namespace benchgate::reference
