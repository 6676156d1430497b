#include "model/row_matching.h"

#include <gmock/gmock.h>

namespace benchgate {
namespace {

using Rows = std::vector<std::string>;

std::vector<Figure> figures_in(const Rows& rows) {
  std::vector<Figure> figures;
  for (const std::string& row : rows) figures.push_back({{.benchmark = "b", .row = "b/" + row}});
  return figures;
}

Rows followed(std::vector<Figure> stored, const std::vector<Figure>& now) {
  follow_renames(stored, now);
  Rows rows;
  for (const Figure& figure : stored) rows.push_back(figure.row.substr(2));
  return rows;
}

Rows renamed(const Rows& stored, const Rows& now) {
  return followed(figures_in(stored), figures_in(now));
}

TEST(RenamedRows, AShortNameGoesToTheFirstRowThatCouldHaveHadIt) {
  EXPECT_EQ(renamed({"BenchmarkA"}, {"BenchmarkA-8", "BenchmarkA-16"}), Rows{"BenchmarkA-8"});
  EXPECT_EQ(renamed({"BenchmarkA"}, {"x/a/BenchmarkA-8", "x/b/BenchmarkA-8"}),
            Rows{"x/a/BenchmarkA-8"});
  EXPECT_EQ(renamed({"BenchmarkA/size"}, {"BenchmarkA/size-1024"}), Rows{"BenchmarkA/size-1024"});
  EXPECT_EQ(renamed({"a", "a#2"}, {"a (n = 1)", "a (n = 2)"}), (Rows{"a (n = 1)", "a (n = 2)"}));
  EXPECT_EQ(renamed({"a b"}, {"a\u00A0b"}), Rows{"a\u00A0b"});
}

TEST(RenamedRows, ARowThatIsAnothersKeepsItsName) {
  EXPECT_EQ(renamed({"BenchmarkA"}, {"BenchmarkA-8", "BenchmarkA"}), Rows{"BenchmarkA"});
  EXPECT_EQ(renamed({"BenchmarkA/size-64"}, {"BenchmarkA/size-32"}), Rows{"BenchmarkA/size-64"});
  EXPECT_EQ(renamed({"sort"}, {"sort-8", "fast/sort"}), Rows{"sort"});
  const Rows both = {"BenchmarkA", "BenchmarkA-2"};
  EXPECT_EQ(renamed(both, {"BenchmarkA-2", "BenchmarkA-4"}), both);
}

Figure named_in_full(const std::string& row, std::string_view pattern) {
  return {{.benchmark = "b", .row = "b/" + row, .full_name = FullName(pattern)}};
}

TEST(RenamedRows, AFullNameFindsItsRowWhereverItStands) {
  const Figure alone = named_in_full("BenchmarkA", "x/{}-8");
  const std::vector<Figure> beside = {named_in_full("BenchmarkA", "x/{}"),
                                      named_in_full("BenchmarkA-4", "x/{}"),
                                      named_in_full("BenchmarkA-8", "x/{}")};
  EXPECT_EQ(followed({alone}, beside), Rows{"BenchmarkA-8"});
  EXPECT_EQ(followed(beside, {alone}), (Rows{"x/BenchmarkA", "BenchmarkA-4", "BenchmarkA"}));
  EXPECT_EQ(followed({alone}, {beside[1]}), Rows{"BenchmarkA"});
  EXPECT_EQ(followed({alone}, {named_in_full("w/BenchmarkA", "{}-2"),
                               named_in_full("x/BenchmarkA", "{}-2")}),
            Rows{"x/BenchmarkA"});
  EXPECT_EQ(followed(figures_in({"w/BenchmarkA", "x/BenchmarkA"}), {alone}),
            (Rows{"w/BenchmarkA", "BenchmarkA"}));
  EXPECT_EQ(followed({named_in_full("find", "set/{}")}, figures_in({"map/find", "set/find"})),
            Rows{"set/find"});
}

}  // namespace
}  // namespace benchgate
