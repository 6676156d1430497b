#include "reference/layouts/layout_store.h"

#include <gtest/gtest.h>

#include "os/file.h"

namespace benchgate::reference {
namespace {

class KeptLayouts : public testing::Test {
 protected:
  std::string file(const std::string& name, std::size_t bytes) {
    std::string path = scratch_.path() + '/' + name;
    os::write_file(path, std::string(bytes, 'x'));
    return path;
  }
  /// As a new test sees it. It has room for two layouts of 10,000 bytes.
  LayoutStore store() { return LayoutStore(scratch_.path() + "/kept", 25'000); }

  void keep_three(const std::string& program) {
    LayoutStore kept = store();
    EXPECT_FALSE(kept.trial_of(program));
    kept.record(program, {Milliseconds(5)});
    for (const long layout : {0, 1, 2}) kept.keep(program, layout, file("layout", 10'000));
  }

 private:
  os::TemporaryFolder scratch_;
};

TEST_F(KeptLayouts, StayWithinTheirCapacityAndMakeRoomForTheProgramInUse) {
  const std::string first = file("first", 1);
  keep_three(first);
  EXPECT_TRUE(store().has(first, 1));
  EXPECT_FALSE(store().has(first, 2));
  const std::string second = file("second", 1);
  keep_three(second);
  EXPECT_TRUE(store().has(second, 1));
  EXPECT_FALSE(store().has(first, 0));
}

TEST_F(KeptLayouts, GoWhenTheBuildChangesTheProgram) {
  const std::string program = file("program", 1);
  keep_three(program);
  EXPECT_EQ(store().trial_of(program).value().time, Milliseconds(5));
  file("program", 2);
  EXPECT_FALSE(store().trial_of(program));
  EXPECT_FALSE(store().has(program, 0));
}

}  // namespace
}  // namespace benchgate::reference
