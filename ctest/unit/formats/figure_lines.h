#pragma once

#include <fmt/format.h>

#include <string>
#include <string_view>
#include <vector>

#include "formats/formats.h"
#include "model/console_only.h"

namespace benchgate::formats {

/// Each figure as "row/metric = 1.5 ms lower", "row/metric = - ms lower" or "row/metric ! cause".
inline std::vector<std::string> figure_lines(const std::vector<Figure>& figures) {
  std::vector<std::string> lines;
  for (const Figure& figure : figures) {
    const std::string value = figure.value ? fmt::format("{:.9g}", *figure.value) : "-";
    const std::string unit = figure.metric.unit.empty() ? "" : figure.metric.unit + ' ';
    lines.push_back(figure.failed()
                        ? fmt::format("{} ! {}", figure.name(), for_console(figure.note))
                        : fmt::format("{} = {} {}{}", figure.name(), value, unit,
                                      to_string(figure.metric.better)));
  }
  return lines;
}

inline std::vector<std::string> imported(std::string_view format, std::string_view text,
                                         const Selection& selection = {}) {
  return figure_lines(read_figures(format, text, "in", "", selection));
}

}  // namespace benchgate::formats
