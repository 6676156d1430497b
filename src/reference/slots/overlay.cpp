#include "reference/slots/overlay.h"

#include "model/error.h"
#include "os/file.h"
#include "os/file_tree.h"
#include "reference/tools/paths.h"
#include "spec/records.h"

namespace benchgate::reference {
namespace {

Path journal_of(const Side& slot) { return slot.private_file("displaced/journal"); }

Path refuge(const Side& slot, std::size_t number) {
  return slot.private_file(fmt::format("displaced/{}", number));
}

}  // namespace

Overlay::Overlay(const Side& slot, const std::vector<Twins>& files) : slot_(slot) {
  remove_overlay(slot_);
  if (files.empty()) return;
  std::vector<spec::Record> journal;
  journal.reserve(files.size());
  for (const auto& [from, to] : files) {
    Path outermost = to;
    while (!os::exists(outermost.parent_path())) outermost = outermost.parent_path();
    journal.push_back({os::status_of(to) ? "own" : "new", outermost});
  }
  os::write_file(journal_of(slot_), spec::format_records(journal));
  for (std::size_t number = 0; number < files.size(); ++number) {
    const auto& [from, to] = files[number];
    if (os::status_of(to)) os::move_file(to, refuge(slot_, number));
    mirror_tree(real(from), to);
  }
}

Overlay::~Overlay() {
  try {
    remove_overlay(slot_);
  } catch (const Error&) {  // NOLINT(bugprone-empty-catch): the next one to come does it.
  }
}

void remove_overlay(const Side& slot) {
  if (!os::exists(journal_of(slot))) return;
  const std::vector<spec::Record> journal = spec::read_records(journal_of(slot));
  // The first record is the version.
  for (std::size_t number = journal.size() - 1; number-- > 0;) {
    const auto& [whose, path] = journal[number + 1];
    const bool was_moved = os::status_of(refuge(slot, number)).has_value();
    if (whose == "new" || was_moved) os::remove_all(path);
    if (was_moved) os::move_file(refuge(slot, number), path);
  }
  os::remove_all(slot.private_file("displaced"));
}

}  // namespace benchgate::reference
