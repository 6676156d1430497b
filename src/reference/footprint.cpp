#include "reference/footprint.h"

#include <utility>

#include "measure/invocation.h"
#include "measure/plan.h"
#include "os/file.h"
#include "os/file_tree.h"
#include "reference/tools/paths.h"

namespace benchgate::reference {
namespace {

/// Lists the files of each program that it runs.
class Tracer : public measure::Executor {
 public:
  explicit Tracer(measure::Executor& executor) : executor_(executor) {}

  os::Outcome run(const os::Job& job) override {
    const Command& command = job.command;
    const os::TemporaryFolder scratch;
    const std::string list = scratch.path() + "/used";
    if (!command.input_file.empty()) used.opened.insert(real(command.input_file));
    // Where nothing can be watched, the program itself is still known.
    if (const auto program = os::find_program(command)) {
      const Path found = os::resolve(command.working_directory, *program);
      used.started.insert(found);
      used.opened.insert(real(found));
      if (os::holds_machine_code(found)) used.run.insert(real(found));
    }
    os::Outcome outcome = executor_.run({os::watching_files(command, list), job.options});
    used.add(os::read_used_files(list));
    if (!used.was_traced()) {
      // Its arguments are then all that is known of its inputs.
      for (const std::string& word : command.words) {
        const Path file = os::resolve(command.working_directory, word);
        if (os::is_regular_file(file)) used.opened.insert(real(file));
      }
    }
    return outcome;
  }

  os::UsedFiles used;

 private:
  measure::Executor& executor_;
};

}  // namespace

bool is_compiled_module(const Path& path) { return path.parent_path().filename() == "__pycache__"; }

Path as_source(const Path& file) {
  if (!is_compiled_module(file)) return file;
  const std::string name = file.filename();
  return file.parent_path().parent_path() / (name.substr(0, name.find('.')) + ".py");
}

TracedRun trace_run(const Source& source, measure::Executor& executor) {
  Tracer tracer(executor);
  std::string failure;
  try {
    const os::TemporaryFolder scratch;
    if (!source.command.empty()) {
      // The shortest run still loads all that the program needs.
      const Command command =
          measure::brief_command(source, Milliseconds(0), scratch.path() + "/report", executor);
      measure::Invocation(source, command, source.sampling.reps.value_or(1), {}, tracer).run();
    }
  } catch (const Error& error) {
    failure = error.what();
  }
  os::UsedFiles& files = tracer.used;
  // Benchgate itself reads these.
  if (const auto* const counted = source.as<Counted>(); counted && !counted->file.empty())
    files.opened.insert(real(counted->file));
  if (const auto* const weighed = source.as<Measured>(); weighed && !weighed->file.empty())
    files.opened.insert(real(weighed->file));
  return {std::move(files), failure};
}

Footprint Footprint::of(const Side& side, const Source* source, const std::vector<std::string>& ids,
                        measure::Executor& executor) {
  Footprint footprint = {side, source};
  if (source != nullptr) {
    TracedRun run = trace_run(*source, executor);
    footprint.of_run = std::move(run.files);
    footprint.failure = std::move(run.failure);
  }
  for (const std::string& id : ids) {
    os::stop_watching(side.set_up_trace(id));
    footprint.of_set_ups.add(os::read_used_files(side.set_up_trace(id)));
  }
  return footprint;
}

}  // namespace benchgate::reference
