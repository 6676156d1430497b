#include "os/cpus.h"

#include <gtest/gtest.h>

#include "os/file.h"

namespace benchgate::os {
namespace {

TEST(CpuQuota, IsTheTightestOfAGroupAndThoseAboveIt) {
  const TemporaryFolder mount;
  write_file(mount.path() + "/jobs/cpu.max", "150000 100000\n");
  write_file(mount.path() + "/jobs/one/cpu.max", "max 100000\n");
  write_file(mount.path() + "/jobs/one/step/cpu.max", "400000 100000\n");
  EXPECT_EQ(cpu_quota("0::/jobs/one/step\n", mount.path()), 1.5);
  EXPECT_EQ(cpu_quota("0::/\n", mount.path()), std::nullopt);
}

TEST(CpuQuota, IsFoundInAContainerThatSeesOnlyItsOwnGroupOfVersionOne) {
  const TemporaryFolder mount;
  const char* const membership = "5:cpuset:/other\n4:cpu,cpuacct:/docker/abc\n";
  write_file(mount.path() + "/cpu/cpu.cfs_period_us", "100000\n");
  write_file(mount.path() + "/cpu/cpu.cfs_quota_us", "200000\n");
  EXPECT_EQ(cpu_quota(membership, mount.path()), 2);
  write_file(mount.path() + "/cpu/cpu.cfs_quota_us", "-1\n");
  EXPECT_EQ(cpu_quota(membership, mount.path()), std::nullopt);
}

}  // namespace
}  // namespace benchgate::os
