#include "run/causes.h"

#include <algorithm>

#include "explain/explain.h"
#include "model/number.h"

namespace benchgate::run {

void find_causes(const Context& context, const reference::Side& theirs, const Source& reference,
                 const Source& candidate, Milliseconds time_judging, std::vector<Figure>& figures) {
  const explain::Effort& effort = context.settings.effort_for_causes;
  const auto wanted =
      std::ranges::count_if(figures, [&](const Figure& figure) { return effort.is_for(figure); });
  if (context.settings.mode != Mode::check || wanted == 0) return;
  const std::string account = context.folder.file("time-for-causes");
  const Milliseconds spent(parse_number(os::try_read(account).value_or("")).value_or(0));
  explain::Inquiry inquiry = {{reference, candidate}, {}, effort, time_judging, spent};
  const reference::Side& ours = context.sides().candidate;
  for (const reference::Side* side : {&theirs, &ours}) {
    inquiry.own_folders.insert(inquiry.own_folders.end(), {side->home, side->source, side->build});
  }
  inquiry.shown_path = [&](const std::string& file) {
    return (reference::lies_in(file, theirs.home) ? theirs : ours).as_users(file);
  };
  const Milliseconds start = context.executor.now();
  context.executor.time.remind("looking for the cause");
  explain::add_causes(figures, inquiry, context.executor);
  const Milliseconds taken = context.executor.now() - start;
  context.executor.time.spent[explaining] += taken;
  // One figure's overtime must not leave the others without their causes.
  const Milliseconds charged = std::min(taken, effort.time * static_cast<double>(wanted));
  os::write_file(account, fmt::format("{}", (spent + charged).count()));
}

}  // namespace benchgate::run
