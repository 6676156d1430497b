#include "model/row_matching.h"

#include <gmock/gmock.h>

namespace benchgate {
namespace {

TEST(FigureIndex, FindsEachOfManyFiguresAndNoOther) {
  std::vector<Figure> figures(5000, {{.metric = {"t_ms"}}});
  for (std::size_t i = 0; i < figures.size(); ++i) figures[i].row = std::to_string(i);
  const FigureIndex index(figures);
  for (const Figure& figure : figures) EXPECT_EQ(index.find(figure), &figure);
  EXPECT_EQ(index.find({{.row = "5000", .metric = {"t_ms"}}}), nullptr);
  EXPECT_EQ(FigureIndex({}).find(figures[0]), nullptr);
}

TEST(FigureIndex, PrefersTheMetricOfTheSameLetterCase) {
  const std::vector<Figure> figures = {{{.row = "a", .metric = {"MB"}}},
                                       {{.row = "a", .metric = {"Mb"}}},
                                       {{.row = "b", .metric = {"MB"}}}};
  const FigureIndex index(figures);
  EXPECT_EQ(index.find(figures[0]), &figures[0]);
  EXPECT_EQ(index.find(figures[1]), &figures[1]);
  EXPECT_EQ(index.find({{.row = "b", .metric = {"mb"}}}), &figures[2]);
}

}  // namespace
}  // namespace benchgate
