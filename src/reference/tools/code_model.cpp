#include "reference/tools/code_model.h"

#include <algorithm>

#include "formats/json.h"
#include "model/text.h"
#include "os/file.h"

namespace benchgate::reference {
namespace {

using formats::JsonValue;

struct Reply {
  explicit Reply(const Path& path) : file(path), text(os::read_bytes(file)) {}
  Reply(const Reply&) = delete;

  std::string file;
  std::string text;
  formats::JsonSource source = {text, file};
  JsonValue top = formats::parse_json(source);
};

/// The API leaves an empty list out.
std::span<const JsonValue> list_in(const JsonValue& object, std::string_view key) {
  const JsonValue* const list = object.find(key);
  return list == nullptr ? std::span<const JsonValue>() : list->elements();
}

CodeModel::Target target_in(const JsonValue& told, const Path& source, const Path& build,
                            bool compiles_at_top) {
  CodeModel::Target target = {told.at("type").string()};
  if (const auto files = list_in(told, "artifacts"); told.find("nameOnDisk") != nullptr) {
    target.file = (build / files[0].at("path").string()).lexically_normal();
  }
  for (const JsonValue& file : list_in(told, "sources")) {
    if (file.find("isGenerated") == nullptr)
      target.sources.insert(real(source / file.at("path").string()));
  }
  for (const JsonValue& group : list_in(told, "compileGroups")) {
    for (const auto& [list, key] :
         {std::pair("compileCommandFragments", "fragment"), std::pair("defines", "define")}) {
      for (const JsonValue& flag : list_in(group, list))
        target.flags += flag.at(key).string() + ' ';
    }
  }
  target.object_folder = (build / told.at("paths").at("build").string() / "CMakeFiles" /
                          (told.at("name").string() + ".dir"))
                             .lexically_normal();
  target.working_folder =
      compiles_at_top ? build : target.object_folder.parent_path().parent_path();
  if (const JsonValue* const group = told.find("folder")) target.group = group->at("name").string();
  for (const JsonValue& other : list_in(told, "dependencies")) {
    const std::string& id = other.at("id").string();
    target.dependencies.push_back(id.substr(0, id.rfind("::@")));
  }
  return target;
}

/// The compiler lists what it read in a makefile's rule, in a file beside the object.
void add_listed_files(const Path& folder, std::set<std::string>& files) {
  for (const std::string& name : os::list_folder(folder)) {
    if (os::is_folder(folder / name)) add_listed_files(folder / name, files);
    if (!any_glob_matches({"*.o.d", "*.?ch.d"}, name)) continue;
    const std::string rule = replace_all(os::read_bytes(folder / name), "\\\n", " ");
    for (std::string& file :
         split_words(replace_all(replace_all(rule, "'", "\\'"), "\"", "\\\""))) {
      if (!file.ends_with(':')) files.insert(std::move(file));
    }
  }
}

}  // namespace

Paths CodeModel::Target::compiled() const {
  std::set<std::string> files;
  add_listed_files(object_folder, files);
  Paths paths;
  for (const std::string& each : files) paths.insert(working_folder / each);
  return paths;
}

void CodeModel::ask(const Path& build) {
  os::write_file(build / ".cmake/api/v1/query/client-benchgate/codemodel-v2", "");
}

CodeModel::CodeModel(const Path& build, const std::string& config) {
  const Path replies = build / ".cmake/api/v1/reply";
  std::vector<std::string> indexes = os::list_folder(replies);
  std::erase_if(indexes, [](const std::string& name) { return !name.starts_with("index-"); });
  if (indexes.empty()) return;
  const Reply index(replies / indexes.back());
  const Reply model(
      replies /
      index.top.at("reply").at("client-benchgate").at("codemodel-v2").at("jsonFile").string());
  const bool is_ninja =
      index.top.at("cmake").at("generator").at("name").string().starts_with("Ninja");
  const auto configs = model.top.at("configurations").elements();
  const auto named = std::ranges::find(configs, lowercase(config), [](const JsonValue& each) {
    return lowercase(each.at("name").string());
  });
  for (const JsonValue& entry : list_in(named == configs.end() ? configs[0] : *named, "targets")) {
    const Reply target(replies / entry.at("jsonFile").string());
    targets[entry.at("name").string()] =
        target_in(target.top, model.top.at("paths").at("source").string(), build, is_ninja);
  }
}

std::map<std::string, const CodeModel::Target*> CodeModel::closure_of(
    const std::string& name) const {
  std::map<std::string, const Target*> closure;
  for (std::vector<std::string> pending = {name}; !pending.empty();) {
    const auto target = targets.find(pending.back());
    pending.pop_back();
    if (target == targets.end() || !closure.emplace(target->first, &target->second).second)
      continue;
    std::ranges::copy(target->second.dependencies, std::back_inserter(pending));
  }
  return closure;
}

}  // namespace benchgate::reference
