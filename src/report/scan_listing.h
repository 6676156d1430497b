// What `benchgate scan` shows.
#pragma once

#include <cstddef>
#include <string>
#include <string_view>

#include "model/source.h"
#include "scan/counter.h"

namespace benchgate::report {

/// Numbered lines. `*` and red show a marked line, `!` and yellow one that ends a run.
class ScanListing {
 public:
  explicit ScanListing(bool colour) : colour_(colour) {}

  void add(std::string_view line, std::size_t number, scan::Counter::Role role);
  [[nodiscard]] std::string_view text() const { return text_; }
  void clear() { text_.clear(); }

 private:
  bool colour_;
  std::string text_;
};

/// One row for each group; empty when there is none.
std::string scan_table(const scan::Count& count, const CountRule& rule);

/// "2 runs of exactly 6 marked lines", then the first places.
std::string scan_finding(const scan::Count& count, const CountRule& rule);

}  // namespace benchgate::report
