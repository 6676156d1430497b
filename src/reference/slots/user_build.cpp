#include "reference/slots/user_build.h"

#include "model/text.h"
#include "os/system.h"
#include "reference/tools/cmake.h"
#include "results/run_folder.h"

namespace benchgate::reference {

UserBuild::UserBuild(const std::string& specs)
    : project(specs),
      cache(read_cache(project.binary_dir)),
      commands(project),
      spelt_root(find_commit(project.source_dir, "HEAD") ? repository_root(project.source_dir)
                                                         : project.source_dir),
      root(real(spelt_root)),
      build(real(project.binary_dir)),
      place_of_build(lies_in(project.binary_dir, spelt_root)
                         ? rebased(project.binary_dir, spelt_root, root)
                         : build),
      tracked(root) {}

UserBuild UserBuild::up_to_date(const Project& project, bool measured) {
  // A driver has just updated the build, and under a bench target the build tool is still running.
  if (!os::environment(results::driver_variable)) {
    const char* const nothing =
        uses_ninja(read_cache(project.binary_dir)) ? "help" : "cmake_check_build_system";
    const Command update =
        cmake_command(project, {"--build", project.binary_dir, "--config", project.config,
                                "--target", measured ? programs_target : nothing});
    Step(update, update, project.binary_dir + "/benchgate/update.log")
        .require("your build is out of date, and can't be updated");
  }
  return UserBuild(project.specs);
}

bool UserBuild::writes(const Path& path) const { return any_lies_in(commands.outputs, real(path)); }

bool UserBuild::is_built(const Path& path) const {
  static const Paths cmakes_own = {
      "CMakeCache.txt", "CMakeFiles", "cmake_install.cmake", "CTestTestfile.cmake",
      "Makefile",       "Testing",    "build.ninja",         ".ninja_deps",
      ".ninja_log",     ".cmake",     "benchgate",           "bench-results"};
  if (commands.outputs.contains(path)) return true;
  // In a build that is made among the sources, only the names tell.
  const bool is_among_sources = lies_in(real(project.source_dir), build);
  for (Path above = path; lies_in(above, root) && above != root; above = above.parent_path()) {
    if (is_among_sources && lies_in(above, build) && cmakes_own.contains(above.filename())) {
      return true;
    }
    if (above == build ? !is_among_sources : os::exists(above / "CMakeCache.txt")) return true;
  }
  return false;
}

}  // namespace benchgate::reference
