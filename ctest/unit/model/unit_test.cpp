#include "model/unit.h"

#include "expect_error.h"

namespace benchgate {

TEST(Share, PercentAndFractionAgree) {
  for (const char* text : {"10%", "10 %", "0.1", " 0.10 "})
    EXPECT_DOUBLE_EQ(parse_share(text), 0.1);
}

TEST(Share, BareTenIsAmbiguous) { EXPECT_ERROR(parse_share("10"), "ambiguous"); }

TEST(Duration, NeedsAUnit) {
  EXPECT_DOUBLE_EQ(parse_duration("400ms").count(), 400);
  EXPECT_DOUBLE_EQ(parse_duration("0.4 s").count(), 400);
  EXPECT_DOUBLE_EQ(parse_duration("4e5µs").count(), 400);
  EXPECT_ERROR(parse_duration("10"), "ambiguous");
  EXPECT_ERROR(parse_duration("10 KiB"), "not a duration");
  EXPECT_ERROR(parse_duration("0,4s"), "comma");
}

TEST(Unit, RatesConvertToPerSecond) {
  EXPECT_DOUBLE_EQ(parse_unit("MB/s").scale, 1e6);
  EXPECT_DOUBLE_EQ(parse_unit("ops/ms").scale, 1e3);
  EXPECT_EQ(parse_unit("ns/op").dimension, Dimension::time);
}

}  // namespace benchgate
