// Set-ups, teardowns and earlier steps. CTest runs most of them as tests of their own, but it
// hides a parent directory's, and pulls in no step; what it left out is run here.
//
// An interrupted CTest runs no further test, and a signal may end the runner at any moment. So
// before a set-up, its teardown is written to a file as owed, and a watcher starts. The teardown
// removes the file. If the run ends and the file is still there, the watcher runs the teardown.
#pragma once

#include <string>
#include <vector>

#include "run/context.h"

namespace benchgate::run {

/// The tests bench.<suite>.setup and .teardown, for the reference too. They store their results.
Results set_up_suite(const Context& context, const std::string& suite);
Results tear_down_suite(const Context& context, const std::string& suite);

/// The watcher's program.
void watch_owed_teardown(const std::string& file);

/// An Error if the suite's set-up fails or has failed.
void require_setup(const Context& context, const std::string& suite);

/// The benchmarks that are ready to be measured: their DEPENDS and their SETUP have run.
class Stage {
 public:
  explicit Stage(const Context& context) : context_(context) {}
  Stage(const Stage&) = delete;
  Stage& operator=(const Stage&) = delete;
  ~Stage();

  /// `project` is the candidate's or the reference's. A failure is an Error. Entering twice does
  /// nothing. With a `trace`, the SETUP lists there the files that it uses, until its footprint is
  /// taken.
  void enter(const spec::Catalog& project, const BenchmarkSpec& benchmark,
             const std::string& trace = "");
  /// Runs each TEARDOWN, also after a SETUP that failed, and gives what went wrong.
  std::vector<Problem> leave();

  /// Records files that a traced run or set-up of the benchmark `id` wrote, on either side.
  void note_writes(const std::string& id, reference::Paths files) const;
  /// Those of all the steps that lead to this benchmark.
  [[nodiscard]] reference::Paths written_by_steps(const BenchmarkSpec& benchmark) const;

 private:
  struct Entered {
    const spec::Catalog* project;
    BenchmarkSpec benchmark;
    std::string owed_file;
  };

  void require_step(const spec::Catalog& project, const IndexEntry& step);

  const Context& context_;
  std::vector<Entered> entered_;
};

}  // namespace benchgate::run
