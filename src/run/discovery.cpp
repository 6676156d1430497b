#include "run/discovery.h"

#include <algorithm>

#include "measure/plan.h"
#include "model/error.h"
#include "reference/tools/cmake.h"
#include "spec/catalog.h"

namespace benchgate::run {

std::optional<std::string> discover_cases(const spec::Catalog& project, const std::string& id,
                                          measure::Executor& executor) {
  const Declaration declared = project.header(id);
  std::vector<std::string> cases;
  std::optional<std::string> fault;
  try {
    const BenchmarkSpec& benchmark = project.benchmark(id);
    cases = measure::cases_of(benchmark.sources.at(0), executor);
    if (cases.empty()) fail("it lists none");
  } catch (const Error& error) {
    fault = fmt::format("the cases of {} can't be listed, so it is one test: {}", declared.name,
                        error.what());
  }
  project.save_cases(id, cases);

  const Location location = spec::Locator().locate(declared);
  const std::string backtrace = reference::cmake_word(
      fmt::format("{};{};add_benchmark", location.file, std::max(location.line, 1)));
  std::string script;
  for (const std::string& name : cases.empty() ? std::vector<std::string>{""} : cases) {
    script += fmt::format("_benchgate_case({} {})\n", reference::cmake_word(name), backtrace);
  }
  os::write_file(fmt::format("{}/{}.cases.cmake", project.specs, id), script);
  return fault;
}

std::vector<std::string> cases_for_test(const Context& context, const std::string& id,
                                        const std::string& case_name) {
  if (case_name.empty() || context.sides().candidate.slot_folder.empty()) return {case_name};
  if (os::make_folders(context.folder.file(id + ".listed")))
    discover_cases(context.candidate(), id, context.executor);
  const std::vector<std::string>& present = context.candidate().cases(id);
  // The run will show why the program can't list its cases.
  if (present.empty()) return {case_name};
  const std::vector<std::string>& tests = context.project.cases(id);
  const bool is_first = !tests.empty() && tests[0] == case_name;
  std::vector<std::string> own;
  std::ranges::copy_if(present, std::back_inserter(own), [&](const std::string& name) {
    return name == case_name || (is_first && std::ranges::count(tests, name) == 0);
  });
  return own;
}

}  // namespace benchgate::run
