#include <CLI/CLI.hpp>

#include <cstdint>
#include <memory>

#include "cli/commands.h"
#include "cli/output.h"
#include "measure/instructions.h"
#include "measure/yardstick.h"
#include "model/error.h"
#include "model/text.h"
#include "os/system.h"
#include "run/diagnosis.h"

namespace benchgate::cli {
namespace {

void spin() { measure::compute(8'000'000); }

void print_fact(std::string_view name, std::string_view value) {
  print(fmt::format("  {:<19}{}\n", name, value));
}

void print_offer() {
  const auto program = [](const char* name, const char* use) {
    print_fact(name, os::find_program({{name}}) ? "yes" : fmt::format("no; {} needs it", use));
  };
  print("This machine\n");
  print_fact("kind", os::machine_description());
  for (const auto& [name, value] : os::machine_conditions()) print_fact(name, value);
  const os::Capabilities can = os::capabilities();
  print_fact("hardware counters", can.count_instructions ? "yes" : "no");
  if (can.look_into_programs)
    program("valgrind", "counting instructions without hardware counters");
  program("git", "BENCHGATE_AGAINST");
  if (!can.pin_to_core || !can.watch_threads) print_fact("does without", "pairs on one core");
  if (!can.count_allocations) print_fact("does without", "MEASURE allocations");
  if (can.look_into_programs) return;
  for (const char* const lack : {"MEASURE instructions", "MEASURE size", "layouts", "causes",
                                 "skipping what is unchanged"}) {
    print_fact("does without", lack);
  }
}

void print_diagnosis() {
  measure::Executor executor;
  const run::Diagnosis diagnosis =
      run::diagnose({{os::own_executable(), "doctor", "--spin"}}, executor);
  const auto percent = [](double share) { return fmt::format("{:.1f}%", share * 100); };
  print(
      fmt::format("\nNoise, on a CPU-bound program of {:.0f} ms\n", diagnosis.typical_run.count()));
  print_fact("from run to run", percent(diagnosis.spread));
  print("\nThe smallest slowdown beyond the tolerance that each method would catch\n");
  print_fact("stored baseline",
             percent(diagnosis.drift) + " within these seconds, and more over days");
  for (const auto& [pairing, margin] : diagnosis.methods) {
    print_fact(to_string(pairing), percent(margin) + " in about 20 pairs");
  }
  const auto method = measure::counting_method(executor);
  if (!os::capabilities().look_into_programs) return;
  print_fact("instructions",
             method ? fmt::format("any that adds instructions, by {}", measure::to_string(*method))
                    : "none: install valgrind");
}

}  // namespace

void add_doctor(CLI::App& app, int& /*status*/) {
  CLI::App* const command =
      app.add_subcommand("doctor", "Show this machine's noise, and what it can detect");
  const auto is_workload = std::make_shared<bool>(false);
  command->add_flag("--spin", *is_workload)->group("");
  command->callback([is_workload] {
    if (*is_workload) return spin();
    print_offer();
    print_diagnosis();
  });
}

}  // namespace benchgate::cli
