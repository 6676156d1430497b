#include "reference/tools/paths.h"

#include <gtest/gtest.h>

#include "model/text.h"
#include "os/file.h"
#include "os/file_tree.h"

namespace benchgate::reference {
namespace {

/// In these tests' texts, ~ stands for a scratch folder.
class Paths : public testing::Test {
 protected:
  Paths() {
    for (const char* file : {"~/my src/a.txt", "~/my src/new.txt", "~/my src/build/lib/x.so",
                             "~/own/source/a.txt", "~/own/build/lib/x.so", "~/my src2/a.txt"}) {
      os::write_file(full(file), "");
    }
    os::make_link(full("~/my src/build"), full("~/link"));
    os::make_link("a.txt", full("~/my src/current"));
  }

  [[nodiscard]] std::string full(std::string_view text) const {
    return replace_all(text, "~", scratch.path());
  }
  [[nodiscard]] std::string moved(std::string_view text, const MoveRule& rule = where_twin_exists) {
    return replace_all(paths.moved(full(text), rule), scratch.path(), "~");
  }

  os::TemporaryFolder scratch;
  PathMap paths{
      {{full("~/my src"), full("~/own/source")}, {full("~/my src/build"), full("~/own/build")}}};
};

TEST_F(Paths, MoveInListsFlagsAndShellLines) {
  EXPECT_EQ(moved("/usr/lib:~/my src/build/lib:~/my src"), "/usr/lib:~/own/build/lib:~/own/source");
  EXPECT_EQ(moved("-I~/my src -Wl,-rpath,~/my src/build/lib -O2"),
            "-I~/own/source -Wl,-rpath,~/own/build/lib -O2");
  EXPECT_EQ(moved("cat <'~/my src/a.txt'|wc"), "cat <'~/own/source/a.txt'|wc");
}

TEST_F(Paths, StayWhenTheyOnlyLookAlike) {
  for (const char* text : {"~/my src2/a.txt", "/elsewhere~/my src", "~/my src/../my src2", "a/b"}) {
    EXPECT_EQ(moved(text, always), text);
  }
}

TEST_F(Paths, StayWhereTheReferenceHasNoSuchFile) {
  EXPECT_EQ(moved("~/my src/new.txt;~/my src/a.txt"), "~/my src/new.txt;~/own/source/a.txt");
  EXPECT_EQ(moved("~/my src/new.txt", always), "~/own/source/new.txt");
}

TEST_F(Paths, FollowLinksToAFolderButNotInsideIt) {
  EXPECT_EQ(moved("~/link/lib/x.so"), "~/own/build/lib/x.so");
  EXPECT_EQ(moved("~/my src/build/../a.txt"), "~/own/source/a.txt");
  EXPECT_EQ(moved("~/my src/current", always), "~/own/source/current");
}

TEST_F(Paths, MoveBackInTheNameOfARow) {
  EXPECT_EQ(paths.reversed().moved(full("sort/~/own/build/sort ~/own/source/a.txt"), always),
            full("sort/~/my src/build/sort ~/my src/a.txt"));
}

}  // namespace
}  // namespace benchgate::reference
