#pragma once

#include <vector>

#include "model/figure.h"
#include "model/hash_index.h"

namespace benchgate {

/// Finds figures by row and metric in constant time. The figures must outlive it.
class FigureIndex {
 public:
  explicit FigureIndex(const std::vector<Figure>& figures);

  /// The figure of the same row and metric, or null. The letter case of a metric's name only
  /// decides between several candidates, because spreadsheets and people change it.
  [[nodiscard]] const Figure* find(const Figure& like) const;

 private:
  const Figure* figures_;
  HashIndex by_hash_;
};

}  // namespace benchgate
