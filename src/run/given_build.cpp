#include "run/given_build.h"

#include <algorithm>
#include <set>

#include "model/error.h"
#include "model/text.h"
#include "reference/tools/cmake.h"
#include "reference/tools/git.h"

namespace benchgate::run {
namespace {

using reference::cmake_word;
using reference::Path;
using Words = std::vector<std::string>;

/// What CMake reads after each project() of a build of Benchgate's own, and only there.
constexpr const char* hook_script = "benchgate/hook.cmake";
constexpr const char* hook_variable = "CMAKE_PROJECT_INCLUDE";

Path package_folder() {
  return (Path(os::own_executable()).parent_path() / BENCHGATE_PACKAGE_FROM_RUNNER)
      .lexically_normal();
}

/// The word as add_benchmark() must get it, to take it for no keyword or generator expression.
std::string literal_argument(const std::string& word) {
  const bool is_capitals =
      word.find_first_not_of("ABCDEFGHIJKLMNOPQRSTUVWXYZ_") == std::string::npos;
  return cmake_word(is_capitals ? "$<1:" + word + '>' : replace_all(word, "$<", "$<1:$><"));
}

/// Only the program names a benchmark, since its arguments may hold a secret.
std::string declarations_of(const Words& commands, const Path& source) {
  std::string script;
  std::multiset<std::string> names;
  for (const std::string& command : commands) {
    const Words words = split_words(command);
    if (words.empty()) fail("--run needs a command");
    if (const auto sign = std::ranges::find_first_of(words, shell_operators); sign != words.end()) {
      fail(
          "--run has no shell to read its {}. For input from a file, or a pipeline, write an "
          "add_benchmark() call and give it with --benchmarks",
          *sign);
    }
    const std::string name = lowercase(os::file_name(words[0]));
    names.insert(name);
    const std::size_t count = names.count(name);
    script += fmt::format("_benchgate_find_program(_benchgate_program {})\n", cmake_word(words[0]));
    script +=
        fmt::format("benchgate_add_benchmark({} SUITE run COMMAND \"${{_benchgate_program}}\"",
                    cmake_word(count == 1 ? name : fmt::format("{}-{}", name, count)));
    for (std::size_t i = 1; i < words.size(); ++i) script += ' ' + literal_argument(words[i]);
    script += " WORKING_DIRECTORY \"${_benchgate_folder}\")\n";
  }
  if (script.empty()) return "";
  const Path here = reference::real(".");
  return fmt::format(
      "benchgate_add_benchmark_suite(run NO_BASELINE)\n"
      "get_filename_component(_benchgate_folder {} ABSOLUTE)\n{}",
      cmake_word(reference::lies_in(here, source) ? here.lexically_relative(source) : here),
      script);
}

/// An unchanged file keeps its time, so that nothing is configured again for it.
bool update_file(const Path& file, const std::string& text) {
  if (os::try_read(file) == text) return false;
  os::write_file(file, text);
  return true;
}

void write_hook(const GivenBuild& given, const Path& source, const Path& folder,
                const std::string& users_hooks) {
  std::string hook;
  for (const std::string& file : reference::items_of(users_hooks))
    hook += fmt::format("include({})\n", cmake_word(file));
  if (given.adds_benchmarks()) {
    if (!os::exists(package_folder() / "BenchgateConfig.cmake")) {
      fail(
          "Benchgate's CMake package is not in {}; install Benchgate, and run the installed "
          "program",
          package_folder().native());
    }
    std::string calls =
        fmt::format("include({})\n{}", cmake_word(package_folder() / "module/Given.cmake"),
                    declarations_of(given.commands, source));
    if (!given.benchmarks_file.empty()) {
      if (!os::is_regular_file(given.benchmarks_file))
        fail("--benchmarks: there is no file {}", given.benchmarks_file);
      calls += fmt::format("include({})\n", cmake_word(os::real_path(given.benchmarks_file)));
    }
    const Path file = folder / "benchgate/given.cmake";
    update_file(file, calls);
    // The project's targets are only known at its end.
    hook += fmt::format(
        "include_guard(GLOBAL)\ncmake_language(DEFER DIRECTORY \"${{CMAKE_SOURCE_DIR}}\" CALL "
        "include {})\n",
        cmake_word(file));
  }
  update_file(folder / hook_script, hook);
}

/// The options of the user's build, but for those that lead into it.
Words options_of(const reference::Cache& cache, const Path& build) {
  // A package manager such as Conan puts these there before CMake runs.
  static const Words inputs = {"CMAKE_TOOLCHAIN_FILE", "CMAKE_PREFIX_PATH", "CMAKE_MODULE_PATH"};
  Words arguments = {"-G", reference::value_in(cache, "CMAKE_GENERATOR")};
  std::string script;
  for (const auto& [name, entry] : cache) {
    if (!entry.is_option() || name == hook_variable) continue;
    if (reference::lies_in(entry.value, build) && std::ranges::count(inputs, name) == 0) continue;
    script += fmt::format("set({} {} CACHE {} \"\")\n", cmake_word(name), cmake_word(entry.value),
                          entry.type == "UNINITIALIZED" ? "STRING" : entry.type);
  }
  // Other options must give other arguments, and so a fresh start.
  const Path file =
      build / fmt::format("benchgate/options-{:x}.cmake", std::hash<std::string>()(script));
  update_file(file, script);
  arguments.push_back("-C" + file.native());
  return arguments;
}

/// An optimised build with debug information, unless the user has said otherwise.
Words default_options(const GivenBuild& given) {
  const auto has = [&](std::string_view option) {
    return std::ranges::any_of(given.cmake_arguments,
                               [&](const std::string& word) { return word.starts_with(option); });
  };
  Words arguments = {"-DBenchgate_DIR=" + package_folder().native()};
  if (has("--preset")) return arguments;
  if (!os::environment("CMAKE_BUILD_TYPE"))
    arguments.push_back("-DCMAKE_BUILD_TYPE=" + given.config);
  if (!has("-G") && !os::environment("CMAKE_GENERATOR") && os::find_program({{"ninja"}}))
    arguments.emplace_back("-GNinja");
  return arguments;
}

class CMakeCalls {
 public:
  CMakeCalls(Path source, Path folder, measure::Timekeeper& time)
      : source_(std::move(source)), folder_(std::move(folder)), time_(time) {}

  void configure(Words arguments) const {
    arguments.insert(arguments.begin(), {"-S", source_, "-B", folder_});
    run("configuring", std::move(arguments))
        .require("the project doesn't configure",
                 "\ngive CMake what it needs after --, as in: benchgate against -- -DNAME=value");
  }

  /// Starts afresh if the last arguments were others, so that the command line says it all.
  void configure_with_only(const Words& arguments) const {
    const Path recipe = folder_ / "benchgate/arguments";
    const std::string line = source_.native() + ' ' + shell_line(arguments);
    if (os::try_read(recipe) == line) return;
    for (const Path& stale : {recipe, folder_ / "CMakeCache.txt", folder_ / "CMakeFiles"})
      os::remove_all(stale);
    configure(arguments);
    os::write_file(recipe, line);
  }

  spec::Catalog build(const std::string& target, const std::string& config) const {
    const auto first = spec::Catalog::of_build(folder_, config);
    if (first &&
        run("updating", {"--build", folder_, "--config", first->config, "--target", target})
            .succeeded())
      return spec::Catalog(first->specs);
    // Benchmarks may have come or gone, and only a fresh list tells.
    for (const std::string& name : os::list_folder(folder_ / "benchgate")) {
      if (name.starts_with("specs")) os::remove_all(folder_ / "benchgate" / name / "project");
    }
    configure({});
    const auto project = spec::Catalog::of_build(folder_, config);
    if (!project) {
      fail(
          "{} declares no benchmarks. Name a command to time, as in\n  benchgate against --run "
          "'mytool big.txt'\n"
          "or add an add_benchmark() call to its CMakeLists.txt",
          source_.native());
    }
    run("updating", {"--build", folder_, "--config", project->config, "--target", target})
        .require("your programs don't build");
    return *project;
  }

 private:
  [[nodiscard]] reference::Step run(const std::string& activity, Words arguments) const {
    time_.tell(activity + " the build");
    const std::string own = reference::value_in(reference::read_cache(folder_), "CMAKE_COMMAND");
    const Command command =
        reference::cmake_command({.cmake = own.empty() ? "cmake" : own}, std::move(arguments));
    return {command, command, folder_ / "benchgate/cmake.log"};
  }

  Path source_;
  Path folder_;
  measure::Timekeeper& time_;
};

}  // namespace

std::string GivenBuild::default_tests() const {
  return !commands.empty() && benchmarks_file.empty() ? "^bench[.]run[.]" : "";
}

std::string GivenBuild::find_source() const {
  Path found = source;
  if (found.empty() && !build.empty())
    found = reference::value_in(reference::read_cache(build), "CMAKE_HOME_DIRECTORY");
  if (found.empty()) {
    // The outermost CMakeLists.txt counts, since an inner one is most often only a part of the
    // project.
    found = reference::real(".");
    const Path top =
        reference::find_commit(found, "HEAD") ? reference::repository_root(found) : found.native();
    for (Path folder = found; folder != "/" && reference::lies_in(folder, top);
         folder = folder.parent_path()) {
      if (os::exists(folder / "CMakeLists.txt")) found = folder;
    }
  }
  if (!os::exists(found / "CMakeLists.txt"))
    fail("there is no CMakeLists.txt in {}; run this in your project, or name its folder with -S",
         found.native());
  return found.is_absolute() ? found : reference::real(found);
}

spec::Catalog GivenBuild::provide(const Path& project, const std::string& target,
                                  measure::Timekeeper& time) const {
  const Path named = build.empty() ? project / ".benchgate" : reference::real(build);
  const reference::Cache cache = reference::read_cache(named);
  const bool is_users = !cache.empty() && !os::exists(named / hook_script);
  const Path folder = is_users && adds_benchmarks() ? named / "benchgate/own" : named;
  const CMakeCalls cmake(project, folder, time);
  if (is_users && !adds_benchmarks()) {
    if (!cmake_arguments.empty()) cmake.configure(cmake_arguments);
    return cmake.build(target, config);
  }
  if (build.empty()) update_file(folder / ".gitignore", "*\n");
  const auto typed = reference::options_among(cmake_arguments);
  write_hook(*this, project, folder,
             typed.contains(hook_variable) ? typed.at(hook_variable)
             : is_users                    ? reference::value_in(cache, hook_variable)
                                           : "");
  Words arguments = is_users ? options_of(cache, named) : default_options(*this);
  arguments.insert(arguments.end(), cmake_arguments.begin(), cmake_arguments.end());
  arguments.push_back(fmt::format("-D{}={}", hook_variable, (folder / hook_script).native()));
  // A folder that -B names keeps its options as any build directory does: until its compiler
  // changes.
  const bool changes_compiler = std::ranges::any_of(typed, [&](const auto& option) {
    return glob_matches("CMAKE_*_COMPILER", option.first) &&
           os::find_program({{option.second}}) !=
               os::find_program({{reference::value_in(cache, option.first)}});
  });
  if (!is_users && (changes_compiler || cache.empty()))
    os::remove_all(folder / "benchgate/arguments");
  if (build.empty() || is_users || !os::exists(folder / "benchgate/arguments")) {
    cmake.configure_with_only(arguments);
  } else if (!cmake_arguments.empty()) {
    cmake.configure(cmake_arguments);
  }
  return cmake.build(target, config);
}

}  // namespace benchgate::run
