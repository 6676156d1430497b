#include <cstdint>
#include <cstdlib>

#include "history/history_csv.h"
#include "history/upkeep.h"
#include "model/error.h"
#include "model/text.h"
#include "report/history.h"

/// Whatever is read must be analysed, and its export must be a table that reads again.
extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  using namespace benchgate;
  std::vector<Timeline> timelines;
  try {
    std::vector<std::string> notes;
    timelines =
        history::parse_timelines(decode_text({data, data + size}), "input", std::nullopt, notes);
  } catch (const Error&) {
    return 0;
  }
  const std::string exported = history::format_history_csv(timelines);
  report::format_changes(report::analysed(std::move(timelines)));
  try {
    history::parse_history_csv(exported, "output");
  } catch (const Error& error) {
    // A name of nothing but control characters has no spelling.
    if (std::string_view(error.what()).find("has no name") == std::string_view::npos) std::abort();
  }
  return 0;
}
