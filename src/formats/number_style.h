// How numbers are written. PARSE is told; a table's cell is read if only one reading fits.
#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "formats/pattern.h"

namespace benchgate::formats {

class NumberStyle {
 public:
  /// `separator` parts thousands, and may be empty. One that is not offered is an Error.
  NumberStyle(std::string_view separator, bool commas_part_cells);

  /// A pattern such as `[0-9]+` can take one side of "1,234", "12.5" or "1e-05": a wrong figure,
  /// and so an Error. `cell` is a view into `line`.
  void refuse_part(std::string_view line, std::string_view cell);

  /// The cell with a decimal point and no separators. Groups of a wrong size are an Error.
  [[nodiscard]] std::string plain(std::string_view cell) const;

  /// Why the cell is no number, with the cure.
  [[nodiscard]] std::string why_unread(std::string_view cell) const;

 private:
  /// The length of the separator that stands before a digit at the start of the text, or 0.
  [[nodiscard]] std::size_t separator_at(std::string_view text) const;

  /// The stated one, and those that look like it.
  std::vector<std::string_view> separators_;
  Pattern number_;
};

/// Gives "12,5" and "1,234.5" as plain numbers. "1,234" can be read in two ways, and stays as it
/// is.
class OneWayNumbers {
 public:
  [[nodiscard]] std::string plain(const std::string& cell) const;

 private:
  NumberStyle spaces_{" ", false};
  NumberStyle commas_{",", false};
  NumberStyle points_{".", false};
};

}  // namespace benchgate::formats
