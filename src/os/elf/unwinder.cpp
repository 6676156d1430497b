#include "os/elf/unwinder.h"

#include <algorithm>

#include "os/system.h"

namespace benchgate::os {
namespace {

struct Unwinding {
  std::vector<CodeAddress> stack;
  std::size_t most_frames = 0;
};

int take_frame(Dwfl_Frame* frame, void* unwinding) {
  auto& [stack, most_frames] = *static_cast<Unwinding*>(unwinding);
  Dwarf_Addr address = 0;
  bool is_innermost = false;
  if (!dwfl_frame_pc(frame, &address, &is_innermost)) return DWARF_CB_ABORT;
  // A return address may already belong to the next line, or the next function.
  if (!is_innermost) --address;
  Dwfl_Module* const module = dwfl_addrmodule(dwfl_thread_dwfl(dwfl_frame_thread(frame)), address);
  Dwarf_Addr bias = 0;
  Dwarf_Addr end = 0;
  const char* const file =
      dwfl_module_info(module, nullptr, nullptr, &end, nullptr, nullptr, nullptr, nullptr);
  const bool is_known = file != nullptr && address < end && dwfl_module_getelf(module, &bias);
  stack.push_back(is_known ? CodeAddress{file, address - bias} : CodeAddress());
  return stack.size() < most_frames ? DWARF_CB_OK : DWARF_CB_ABORT;
}

}  // namespace

int find_no_other_debug_file(Dwfl_Module*, void**, const char*, Dwarf_Addr, const char*,
                             const char*, GElf_Word, char**) {
  return -1;
}

void Unwinder::read_map() {
  static const Dwfl_Callbacks callbacks = {dwfl_linux_proc_find_elf, find_no_other_debug_file};
  session_.reset(dwfl_begin(&callbacks));
  // If one of these fails, as when the process has just ended, its stacks are empty.
  dwfl_linux_proc_report(session_.get(), process_);
  dwfl_report_end(session_.get(), nullptr, nullptr);
  dwfl_linux_proc_attach(session_.get(), process_, true);
  // A JIT's code is never in the map, so reading it again must become rare.
  next_reading_ = monotonic_time() + (pause_ *= 2);
}

std::vector<CodeAddress> Unwinder::unwind(pid_t thread, std::size_t most_frames) {
  Unwinding unwinding = {{}, most_frames};
  dwfl_getthread_frames(session_.get(), thread, take_frame, &unwinding);
  return std::move(unwinding.stack);
}

std::vector<CodeAddress> Unwinder::stack_of(pid_t thread, std::size_t most_frames) {
  if (!session_) read_map();
  std::vector<CodeAddress> stack = unwind(thread, most_frames);
  // An address in no known file may lie in a library that was loaded after the map was read.
  if (std::ranges::count(stack, "", &CodeAddress::file) == 0 || monotonic_time() < next_reading_) {
    return stack;
  }
  read_map();
  return unwind(thread, most_frames);
}

}  // namespace benchgate::os
