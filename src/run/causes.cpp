#include "run/causes.h"

#include <algorithm>

#include "explain/explain.h"
#include "model/number.h"

namespace benchgate::run {

void find_causes(const Context& context, const reference::Side& theirs, const Source& reference,
                 const Source& candidate, std::vector<Figure>& figures) {
  if (context.settings.mode != Mode::check || std::ranges::none_of(figures, &Figure::failed)) {
    return;
  }
  const std::string account = context.folder.file("time-for-causes");
  const Milliseconds spent(parse_number(os::try_read(account).value_or("")).value_or(0));
  explain::Inquiry inquiry = {
      {reference, candidate},
      {},
      std::min(context.settings.time_for_causes, context.executor.time.time_left()),
      spent};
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
  context.executor.time.spent[explaining] += context.executor.now() - start;
  os::write_file(account, fmt::format("{}", (spent + context.executor.now() - start).count()));
}

}  // namespace benchgate::run
