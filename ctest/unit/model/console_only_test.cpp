#include "model/console_only.h"

#include <gtest/gtest.h>

namespace benchgate {
namespace {

TEST(ConsoleOnly, ACommandIsPublishedAsItsProgram) {
  const std::string message = "`" + shown_command({"tool", "--key", "a b"}) + "` failed";
  EXPECT_EQ(for_console(message), "`tool --key 'a b'` failed");
  EXPECT_EQ(for_publishing(message), "`tool [console only]` failed");
  EXPECT_EQ(for_publishing(shown_command({"tool"})), "tool");
}

TEST(ConsoleOnly, APartWithinAnotherDoesNotEndIt) {
  const std::string message = console_only("a " + console_only("b") + " c") + " d";
  EXPECT_EQ(for_console(message), "a b c d");
  EXPECT_EQ(for_publishing(message), "[console only] d");
}

TEST(ConsoleOnly, AMessageThatIsCutShortStillHidesItsPart) {
  const std::string message = "said: " + console_only("first\nsecond");
  EXPECT_EQ(for_publishing(message.substr(0, message.find('\n'))), "said: [console only]");
}

}  // namespace
}  // namespace benchgate
