#include "model/figure_index.h"

#include "model/text.h"

namespace benchgate {
namespace {

std::size_t hash_of_name(const Figure& figure) {
  const std::hash<std::string> hash;
  return hash(figure.row) * 31 + hash(lowercase(figure.metric.name));
}

}  // namespace

FigureIndex::FigureIndex(const std::vector<Figure>& figures) : figures_(figures.data()) {
  by_hash_.reserve(figures.size());
  for (const Figure& figure : figures) by_hash_.add(hash_of_name(figure), &figure - figures_);
}

const Figure* FigureIndex::find(const Figure& like) const {
  const Figure* in_other_case = nullptr;
  const auto same = by_hash_.find(hash_of_name(like), [&](std::size_t at) {
    const Figure& figure = figures_[at];
    if (figure.row != like.row) return false;
    if (figure.metric.name == like.metric.name) return true;
    if (lowercase(figure.metric.name) == lowercase(like.metric.name)) in_other_case = &figure;
    return false;
  });
  return same ? &figures_[*same] : in_other_case;
}

}  // namespace benchgate
