// Every reader of another tool's report, and the lists of cases, on the same bytes.
#include <cmath>
#include <cstdint>
#include <cstdlib>
#include <set>

#include "formats/formats.h"
#include "formats/harness.h"
#include "model/error.h"

namespace {

template <typename Read>
void allowing_errors(Read read) {
  try {
    read();
  } catch (const benchgate::Error&) {
    return;
  }
}

void check_figures(const std::vector<benchgate::Figure>& figures) {
  std::set<std::string> names;
  for (const benchgate::Figure& figure : figures) {
    const bool distinct = names.insert(figure.name()).second;
    if (!distinct || !std::isfinite(figure.value.value_or(0))) std::abort();
  }
  if (figures.empty()) std::abort();
}

}  // namespace

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  using namespace benchgate::formats;
  const std::string_view text(reinterpret_cast<const char*>(data), size);
  detect_format(text);
  for (const std::string& format : format_names()) {
    allowing_errors([&] { check_figures(read_figures(format, text, "input", "", {{"*"}})); });
  }
  allowing_errors([&] { read_replay_report(text, "input"); });
  allowing_errors([&] { (void)Harness::of("google-benchmark")->case_runs(text, "input"); });
  allowing_errors([&] {
    const auto harness = Harness::of("catch2", std::string(text));
    (void)harness->cases_in(text, text.substr(size / 2));
    (void)harness->empty_listing({"tests", "-c", "x", "--out"});
  });
  return 0;
}
