#include <gmock/gmock.h>

#include "baseline/table.h"
#include "baseline/update.h"
#include "expect_error.h"
#include "os/file.h"

namespace benchgate::baseline {
namespace {

std::string rewritten(const std::string& text) { return format_table(parse_table(text, "t")); }

TEST(KeptTable, ReadsAsTheCleanOne) {
  const std::string clean = rewritten("program t_ms checks\n\"sort 1k\" 12.5 3\nhash 1234.5 -\n");
  for (const char* const text : {
           "program,t_ms,checks\nsort 1k,12.5,3\nhash,1234.5,\n",
           "program, t_ms, checks\n\"sort 1k\", 12.5, 3  # a remark, too\nhash, 1234.5, -\n",
           "sep=;\nprogram;t_ms;checks;;\nsort 1k;12,5;3;;\n;;;;\nhash;1.234,5;n/a;;\n",
           "\"program\",\"T (ms)\",\"checks\"\n\"sort 1k\",\"12,50\",3\nhash,\"1,234.5\",#N/A\n",
           "program\tt_ms\tchecks\nsort 1k\t12,5\t3\nhash\t1 234,5\t\n",
           "| program | t_ms | checks |\n|-|-:|-:|\n| sort 1k | 12.5 | 3 |\n| hash | 1234.5 | |",
           ("Benchmark results\nof run 12, by \"us\n\nprogram t_ms checks\n-------\n"
            "\"sort 1k\" 12.5 3\nhash 1234.5 N/A\n"),
           "Timings, May 2024,,\nprogram,t_ms,checks\nsort 1k,12.5 ms,3\nhash,1.2345 s,\n",
           "program t_ms checks\n\"sort 1k\" 12.50 ms 3\nhash 1234500us n/a\n",
           "program t_ms checks\nsort\u00A01k 12.5\u00A0ms 3\nhash 1234.5 \u2014\n",
           "program t_ms checks why\n\"sort 1k\" 12.5 3 min of 5, it's noisy\nhash 1234.5 -\n",
           "program;notes;t_ms;checks\nsort 1k;4711;12.5;3\nhash;see #12;1234.5;\n",
           "program,t_ms,checks,Remark\nsort 1k,12.5,3,\"slow, on CI\"\nhash,1234.5,\n",
       }) {
    EXPECT_EQ(rewritten(text), clean) << text;
  }
}

TEST(KeptTable, KeepsTheSettingsOfCommentsThatASpreadsheetSaved) {
  const Results table = parse_table(
      "# benchgate baseline 1,\n\"# machine: x86_64, 2 cores\",\n"
      "# column rate: higher unit=B/s tolerance=5%,\nprogram,rate\na,2 kB/s\n",
      "t");
  EXPECT_EQ(table.origin.machine, "x86_64, 2 cores");
  EXPECT_EQ(table.figures.at(0).value, 2000);
  EXPECT_EQ(table.figures.at(0).limits.tolerance, 0.05);
}

TEST(KeptTable, AColumnWithoutAUnitTakesItsCells) {
  const Figure figure = parse_table("program peak\na 2 MiB\n", "t").figures.at(0);
  EXPECT_EQ(figure.value, 2);
  EXPECT_EQ(figure.metric.unit, "MiB");
}

TEST(KeptTable, WhatCouldBeReadTwoWaysIsRefusedByName) {
  EXPECT_ERROR(rewritten("Title\nprogram;t_ms\na;1,234\n"),
               "t:3: column t_ms: '1,234' has a comma");
  EXPECT_ERROR(rewritten("program,t_ms\na,12,5\n"), "t:2: 3 cells where the header has 2");
  EXPECT_ERROR(rewritten("program,t_ms\na,12,5\n"), "decimal comma");
  EXPECT_ERROR(rewritten("program,t_ms,note\na,12,5\n"), "t:2: '12,5' could be one number");
  EXPECT_ERROR(rewritten("program t_ms note\nsort 100 1.5 slow\n"), "t:2: '1.5' could be a figure");
  EXPECT_ERROR(rewritten("a,1\nprogram,t_ms\nz,2\n"), "t:1: expected a header before the first");
  EXPECT_ERROR(rewritten("program,t_ms\na,2 MB\n"), "t:2: column t_ms: '2 MB' doesn't fit");
  EXPECT_ERROR(rewritten("program,t_ms\na,-2 s\n"), "t:2: column t_ms: the time -2 s is negative");
  EXPECT_ERROR(rewritten("program,t_ms\na,slow\n"), "t:2: column t_ms: 'slow' is not a number");
  EXPECT_ERROR(rewritten("program,peak\na,12\nb,oops\n"), "t:3: column peak: 'oops' is not a");
}

TEST(KeptTable, ARowAboveTheHeaderIsRefusedHoweverItIsSpelt) {
  for (const char* const text : {
           "a 12.5ms 3\nprogram t_ms checks\nz 2 1\n",
           "a 12.5 ms 3\nprogram t_ms checks\nz 2 1\n",
           "a 12.5\nprogram t_ms checks\nz 2 1\n",
           "a 12.5 3 4\nprogram t_ms checks\nz 2 1\n",
           "sort 1000 12.5 3\nprogram t_ms checks\nz 2 1\n",
           "a 12.5 slow on CI\nprogram t_ms remark\nz 2 fine\n",
           "a;12,5;3\nprogram;t_ms;checks\nz;2;1\n",
           "a;1,234;3\nprogram;t_ms;checks\nz;2;1\n",
           "a,12.5,3 # noisy\nprogram,t_ms,checks\nz,2,1\n",
       }) {
    EXPECT_ERROR(rewritten(text), "t:1: expected a header before the first row") << text;
  }
}

TEST(KeptTable, ATitleMayHoldNumbers) {
  for (const std::string title : {"Results for 2024", "Run 12 again", "Timings 2024-05-01"}) {
    EXPECT_EQ(parse_table(title + "\nprogram t_ms checks\nz 2 1\n", "t").figures.size(), 2U);
  }
}

TEST(KeptTable, ASaveKeepsTheTitleAndTheRemarks) {
  const os::TemporaryFolder folder;
  const std::string path = folder.path() + "/main.txt";
  os::write_file(path, "Our timings;;\nprogram;t_ms;remark\na;1;noisy on CI\n");
  for (int save = 0; save < 2; ++save) {
    save_table(path, load_table(path));
    EXPECT_THAT(os::read_text(path), testing::StartsWith("# benchgate baseline 1\n## Our timings\n"
                                                         "## a: noisy on CI\n# column t_ms"));
  }
}

TEST(KeptTable, ASaveKeepsTheCommentAtTheEndOfARow) {
  const os::TemporaryFolder folder;
  const std::string path = folder.path() + "/main.txt";
  for (const char* const text :
       {"program t_ms\na 1\t# since May\n\"b #2\" 2\n", "program t_ms\na 1 ms # since May\n",
        "program,t_ms\na,1 # since May\nb #2,2\n"}) {
    os::write_file(path, text);
    save_table(path, load_table(path));
    EXPECT_THAT(os::read_text(path),
                testing::StartsWith("# benchgate baseline 1\n## a: since May\n# column t_ms"));
  }
}

TEST(KeptTable, ANameOfOursKeepsItsNoBreakSpace) {
  const Results results = {.figures = {{{.row = "a\u00A0b", .metric = {"t_ms"}, .value = 1}}}};
  EXPECT_EQ(parse_table(format_table(results), "t").figures.at(0).row, "a\u00A0b");
}

}  // namespace
}  // namespace benchgate::baseline
