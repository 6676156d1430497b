#include "model/figure_index.h"

#include "model/text.h"

namespace benchgate {
namespace {

std::size_t hash_of_name(const Figure& figure) {
  const std::hash<std::string> hash;
  return hash(figure.row) * 31 + hash(lowercase(figure.metric.name));
}

}  // namespace

FigureIndex::FigureIndex(const std::vector<Figure>& figures) {
  by_hash_.reserve(figures.size());
  for (const Figure& figure : figures) by_hash_.emplace(hash_of_name(figure), &figure);
}

const Figure* FigureIndex::find(const Figure& like) const {
  const Figure* in_other_case = nullptr;
  for (auto [entry, end] = by_hash_.equal_range(hash_of_name(like)); entry != end; ++entry) {
    const Figure& figure = *entry->second;
    if (figure.row != like.row) continue;
    if (figure.metric.name == like.metric.name) return &figure;
    if (lowercase(figure.metric.name) == lowercase(like.metric.name)) in_other_case = &figure;
  }
  return in_other_case;
}

}  // namespace benchgate
