#include "os/instruction_counter.h"

#include <gmock/gmock.h>

#include "os/file.h"

namespace benchgate::os {
namespace {

TEST(InstructionCounter, OpensOneEventForEachKindOfCore) {
  using testing::ElementsAre;
  const TemporaryFolder sources;
  const auto add = [&](const std::string& file, std::string_view text) {
    write_file(resolve(sources.path(), file), text);
  };
  add("software/type", "1\n");
  add("uncore_imc/type", "12\n");
  add("uncore_imc/cpumask", "0\n");
  add("cpu_core/type", "4\n");
  add("cpu_core/cpus", "0-15\n");
  EXPECT_THAT(instruction_configs(sources.path()), ElementsAre(0x1));

  add("cpu_atom/cpus", "16-23\n");
  EXPECT_THAT(instruction_configs(sources.path()), ElementsAre());
  add("cpu_atom/type", "10\n");
  EXPECT_THAT(instruction_configs(sources.path()), ElementsAre(0xA'0000'0001, 0x4'0000'0001));

  add("cpu_core/cpus", "\n");
  EXPECT_THAT(instruction_configs(sources.path()), ElementsAre(0xA'0000'0001));
}

TEST(InstructionCounter, GivesACountOnlyIfTheEventsTogetherRanAllTheTime) {
  EXPECT_EQ(whole_count({{500, 100, 100}}), 500);
  EXPECT_EQ(whole_count({{500, 100, 70}, {40, 100, 30}}), 540);
  EXPECT_EQ(whole_count({{0, 100, 0}, {40, 100, 100}}), 40);
  EXPECT_EQ(whole_count({{500, 100, 70}}), std::nullopt);
  EXPECT_EQ(whole_count({{500, 100, 70}, {40, 100, 29}}), std::nullopt);
  EXPECT_EQ(whole_count({{0, 100, 100}}), std::nullopt);
  EXPECT_EQ(whole_count({}), std::nullopt);
}

}  // namespace
}  // namespace benchgate::os
