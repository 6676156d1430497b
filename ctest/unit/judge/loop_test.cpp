#include "judge/loop.h"

#include <gmock/gmock.h>

namespace benchgate::judge {
namespace {

TEST(Readings, KeepALastingObstacleWhenTheTrialsEnd) {
  const auto figure = [](const char* row, const char* unit) {
    return Figure{{.row = row, .metric = {"m", unit}, .value = 1}};
  };
  Readings readings;
  readings.add({{figure("a", "B"), figure("b", "B")}, {{figure("a", "ms"), figure("b", "B")}}});
  readings.end_for({Why::reference_failed, {"it crashed"}});
  EXPECT_EQ(readings.entries()[0].obstacle.value().why, Why::other_unit);
  EXPECT_EQ(readings.entries()[1].obstacle.value().why, Why::reference_failed);
}

}  // namespace
}  // namespace benchgate::judge
