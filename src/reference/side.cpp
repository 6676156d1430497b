#include "reference/side.h"

#include <algorithm>
#include <memory>

#include "model/text.h"
#include "os/file.h"
#include "os/system.h"
#include "reference/tools/git.h"

namespace benchgate::reference {
namespace {

constexpr std::pair<const char*, Path Side::*> stored_paths[] = {
    {"home", &Side::slot_folder}, {"top", &Side::top},     {"tree", &Side::tree},
    {"source", &Side::source},    {"build", &Side::build}, {"specs", &Side::specs}};

/// The first test to ask chooses the port. A chosen port looks free until its server starts, so the
/// run records every choice.
std::string port_for(const Side& side, const std::string& suite) {
  const Path file = side.scratch / (suite + ".port");
  while (!os::exists(file)) {
    const std::string port = std::to_string(os::free_port());
    if (os::make_folders(side.scratch.parent_path() / "ports" / port)) os::write_file(file, port);
  }
  return os::read_bytes(file);
}

class Adapter {
 public:
  explicit Adapter(Side side) : side_(std::move(side)) { side_.project.reset(); }

  void adapt(Command& command) {
    if (side_.paths.folders().empty()) return;
    if (!inherited_) {
      inherited_ = side_.paths.moved_environment(where_twin_exists);
      std::ranges::move(without_git_variables(), std::back_inserter(*inherited_));
    }
    const auto move = [&](std::string& text) { text = side_.paths.moved(text, where_twin_exists); };
    std::ranges::for_each(command.words, move);
    std::ranges::for_each(command.environment, move);
    for (std::string* text : {&command.working_directory, &command.input_file, &command.input}) {
      move(*text);
    }
    command.environment.insert(command.environment.begin(), inherited_->begin(), inherited_->end());
  }

  std::string port(const std::string& suite) {
    return *ports_.insert(port_for(side_, suite)).first;
  }

  [[nodiscard]] std::string users_row(std::string row) const {
    for (const std::string& port : ports_) row = replace_all(row, port, "{port}");
    return side_.as_users(row);
  }

 private:
  Side side_;
  std::optional<std::vector<std::string>> inherited_;
  std::set<std::string> ports_;
};

}  // namespace

void Side::load(Path its_scratch) {
  scratch = std::move(its_scratch);
  if (!specs.empty()) project.emplace(specs, adaptation());
}

spec::Adaptation Side::adaptation() const {
  const auto adapter = std::make_shared<Adapter>(*this);
  return {.command = [adapter](Command& command) { adapter->adapt(command); },
          .row = [adapter](const std::string& row) { return adapter->users_row(row); },
          .port = [adapter](const std::string& suite) { return adapter->port(suite); }};
}

bool Side::declares(const spec::SpecHeader& declared) const {
  if (!project || project->suite(declared.suite) == nullptr) return false;
  // An id is made from the names of the suite and the benchmark alone.
  return declared.kind == "suite" ||
         std::ranges::count(project->index(declared.suite), declared.id, &IndexEntry::id) > 0;
}

std::string Side::as_users(const std::string& text) const {
  if (paths.folders().empty() || text.find('/') == std::string::npos) return text;
  std::vector<Twins> back = {{slot_folder, top == "/" ? Path() : top}};
  if (slot_folder.empty()) back.clear();
  for (const auto& [users, own] : paths.folders()) {
    if (users != own) back.push_back({own, users});
  }
  return PathMap(std::move(back)).moved(text, always);
}

PathMap Side::paths_from(const Side& other) const {
  std::vector<Twins> folders;
  for (const auto& [users, own] : paths.folders()) {
    folders.push_back({other.paths.twin_of(users).value_or(users), own});
  }
  if (!other.slot_folder.empty()) {
    folders.insert(folders.begin(), {other.slot_folder, slot_folder});
    std::ranges::copy(paths.folders(), std::back_inserter(folders));
  }
  return PathMap(std::move(folders));
}

std::vector<spec::Record> Side::records() const {
  std::vector<spec::Record> all;
  for (const auto& [key, path] : stored_paths) all.push_back({key, this->*path});
  for (const auto& [from, to] : paths.folders())
    all.insert(all.end(), {{"from", from}, {"to", to}});
  return all;
}

Side Side::from_records(const spec::Layer& layer) {
  Side side;
  for (const auto& [key, path] : stored_paths) side.*path = layer.text(key);
  std::vector<Twins> folders;
  for (const spec::Layer& twins : spec::layers_from(layer.records, "from")) {
    folders.push_back({twins.text("from"), twins.text("to")});
  }
  side.paths = PathMap(std::move(folders));
  return side;
}

}  // namespace benchgate::reference
