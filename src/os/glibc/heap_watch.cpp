#include <unistd.h>

#include <algorithm>
#include <memory>

#include "model/error.h"
#include "model/text.h"
#include "os/back_end.h"
#include "os/file.h"
#include "os/heap_watch.h"
#include "os/preload/heap_tally.h"
#include "os/system.h"

// The counting library (os/preload/) is embedded in the runner, so that the runner stays one file.
asm(".pushsection .rodata\n"
    "benchgate_heap_counter_start: .incbin \"" BENCHGATE_HEAP_COUNTER
    "\"\n"
    "benchgate_heap_counter_end:\n"
    ".popsection\n");
extern "C" [[gnu::visibility("hidden")]] const char benchgate_heap_counter_start[];
extern "C" [[gnu::visibility("hidden")]] const char benchgate_heap_counter_end[];

namespace benchgate::os {
namespace {

constexpr double stacks_wanted = 5000;

/// Unlike a temporary file, it can be loaded as code on any system, and its path has no space.
Descriptor file_in_memory(std::string_view content) {
  Descriptor file = nameless_file();
  if (!file || !file.write_all(content)) fail_with_errno("make", "a file in memory");
  return file;
}

std::string path_for_children(const Descriptor& file) {
  return fmt::format("/proc/{}/fd/{}", ::getpid(), file.get());
}

std::unique_ptr<HeapTally> read_tally(const Descriptor& file) {
  auto tally = std::make_unique<HeapTally>();
  if (::pread(file.get(), static_cast<void*>(tally.get()), sizeof(HeapTally), 0) !=
      sizeof(HeapTally)) {
    fail_with_errno("read", "the count of allocations");
  }
  return tally;
}

std::string sentence_for(const HeapTally::Remark& finding) {
  using enum HeapTally::Obstacle;
  const std::string file(finding.file, ::strnlen(finding.file, sizeof finding.file));
  switch (finding.obstacle.load()) {
    case none: break;
    case own_allocator: return file + " has an allocator of its own, which malloc doesn't reach";
    case direct_calls: return file + " calls its allocator by other names than malloc and new";
    case own_bindings:
      return file + " is loaded with RTLD_DEEPBIND or dlmopen, so its calls are its own";
    case mapped_memory:
      return file + " takes memory from the system itself, as an allocator of its own does";
    case stripped_pool:
      return file +
             " is stripped, and its zeroed data may serve an allocator of its own; keep its "
             "symbols";
    case sanitizer:
      return "the program is built with a sanitizer, which replaces malloc; build it without one";
    case emulator: return "it runs under an emulator";
  }
  return {};
}

}  // namespace

bool HeapWatch::is_available() { return true; }

HeapWatch::HeapWatch(const HeapUse& expected)
    : library_(file_in_memory({benchgate_heap_counter_start, benchgate_heap_counter_end})),
      stacks_(file_in_memory("")) {
  const auto tally = std::make_unique<HeapTally>();
  if (expected.allocations > 0) {
    tally->allocations_a_stack = std::max(1.0, expected.allocations / stacks_wanted);
    tally->bytes_a_stack = std::max(1.0, expected.bytes / stacks_wanted);
    path_for_children(stacks_).copy(tally->stacks_file, sizeof tally->stacks_file - 1);
  }
  tally_ = file_in_memory({reinterpret_cast<const char*>(tally.get()), sizeof(HeapTally)});
}

Command HeapWatch::watching(Command command) const {
  const auto tally = read_tally(tally_);
  tally->note_start(command.words.at(0).c_str());
  if (::pwrite(tally_.get(), tally.get(), sizeof(HeapTally), 0) != sizeof(HeapTally))
    fail_with_errno("write", "the count of allocations");
  constexpr std::string_view variable = "LD_PRELOAD=";
  std::string others = environment("LD_PRELOAD").value_or("");
  for (const std::string& entry : command.environment) {
    if (entry == "LD_PRELOAD") others.clear();
    if (entry.starts_with(variable)) others = entry.substr(variable.size());
  }
  command.environment.insert(
      command.environment.end(),
      {fmt::format("{}{} {}", variable, path_for_children(library_), others),
       fmt::format("{}={}", heap_tally_variable, path_for_children(tally_))});
  return command;
}

void HeapWatch::require_no_obstacle() const {
  if (const std::string obstacle = sentence_for(read_tally(tally_)->obstacle); !obstacle.empty()) {
    throw Error(obstacle);
  }
}

HeapUse HeapWatch::use() const {
  require_no_obstacle();
  const auto tally = read_tally(tally_);
  for (const HeapTally::Program& program : tally->programs) {
    if (program.uncounted_starts <= 0) continue;
    fail("{} is linked statically, or was started without LD_PRELOAD",
         std::string_view(program.name, ::strnlen(program.name, sizeof program.name)));
  }
  return {static_cast<double>(tally->allocations), static_cast<double>(tally->bytes),
          static_cast<double>(tally->peak_bytes), sentence_for(tally->doubt)};
}

std::vector<StackSample> HeapWatch::stacks() const {
  return parse_stack_samples(read_bytes(path_for_children(stacks_)));
}

}  // namespace benchgate::os
