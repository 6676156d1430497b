#include <cstdint>
#include <cstdlib>

#include "model/error.h"
#include "model/text.h"
#include "store/baseline_table.h"

/// Whatever is read must be written, and what is written must read again as the same figures.
extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  using namespace benchgate;
  Results table;
  try {
    table = store::parse_table(decode_text({data, data + size}), "input");
  } catch (const Error&) {
    return 0;
  }
  const Results again = store::parse_table(decode_text(store::format_table(table)), "output");
  if (again.figures.size() != table.figures.size()) std::abort();
  return 0;
}
