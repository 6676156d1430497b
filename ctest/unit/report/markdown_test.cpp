#include "report/markdown.h"

#include <fmt/format.h>
#include <gmock/gmock.h>

#include "model/text.h"

namespace benchgate::report {
namespace {

TEST(Markdown, MarkupLinksAndMentionsStayText) {
  EXPECT_EQ(markdown_code("jit:a_b/*x*"), "`jit:a_b/*x*`");
  EXPECT_EQ(markdown_code("a|`<b>[x](y)\n#"),
            "<code>a&#124;&#96;&lt;b&gt;&#91;x&#93;(y) &#35;</code>");
  EXPECT_EQ(markdown_text("x86_64 _a_ **b**"), "x86_64 &#95;a&#95; &#42;&#42;b&#42;&#42;");
  EXPECT_EQ(markdown_text("@all, see #1"), "`@all, see #1`");
  EXPECT_EQ(markdown_block("</pre>\n\n```\x1B[31m"),
            "<pre>&lt;/pre&gt;\n\n&#96;&#96;&#96;</pre>\n\n");
}

TEST(Markdown, LongOutputKeepsBothEndsAndWholeCharacters) {
  std::string output = "first.";
  for (int i = 0; i < 5000; ++i) output += "€";
  const std::string block = markdown_block(output + "last.");
  EXPECT_THAT(block, ::testing::AllOf(::testing::HasSubstr("first"), ::testing::HasSubstr("last")));
  EXPECT_LT(block.size(), 2100U);
  EXPECT_EQ(valid_utf8(block), block);
}

TEST(Markdown, AHugeRunFitsACommentWithItsWorstRegressionFirst) {
  Results results;
  for (int i = 0; i < 4500; ++i) {
    const std::string text = fmt::format("{}{}", std::string(i % 7 * 20, '<'), i);
    results.figures.push_back(
        {{.row = "group/" + text, .metric = metric_from_name("t_ms"), .value = i},
         {.baseline = 1},
         {.verdict = static_cast<Verdict>(i % 9), .note = text}});
    results.guards.push_back({.name = text, .passed = i % 2 == 0, .message = text});
    results.notes.push_back(text);
  }
  const std::string page = format_markdown(results);
  EXPECT_LE(page.size(), max_markdown_bytes);
  EXPECT_LT(page.find("4498/t_ms", page.find("#### Regressions")), page.find("4497/t_ms"));
  EXPECT_THAT(page, ::testing::HasSubstr("#### Errors"));
  EXPECT_THAT(page, ::testing::EndsWith("more left out for length; report.html has them all.\n"));
}

TEST(Markdown, AFoldThatIsCutShortIsStillClosed) {
  Results results;
  for (int i = 0; i < 3000; ++i)
    results.figures.push_back(
        {{.row = std::to_string(i), .value = 1}, {}, {.verdict = Verdict::ok}});
  const std::string page = format_markdown(results);
  EXPECT_LE(page.size(), max_markdown_bytes);
  EXPECT_THAT(page, ::testing::HasSubstr("|\n\n</details>\n"));
}

}  // namespace
}  // namespace benchgate::report
