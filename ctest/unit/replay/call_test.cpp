#include "replay/call.h"

#include <gmock/gmock.h>

#include <cmath>
#include <cstring>

#include "expect_error.h"

namespace benchgate::replay {
namespace {

std::string reread(std::string_view text) { return Value(parse_input(text)).show(); }

std::string difference(std::string_view actual, std::string_view expected,
                       std::optional<double> tolerance = {}) {
  return Value(parse_input(actual)).difference_from(parse_input(expected), tolerance).value_or("");
}

TEST(Literal, ReadsEverySpellingOfContents) {
  for (const char* const text : {"2x2xf32=1 2 3 4", "2x2xf32=1,2,3,4", "2x2xf32=[1 2][3 4]",
                                 " 2X2XF32 = [[1., +2], [3e0,\t4.0]]\n"}) {
    EXPECT_EQ(reread(text), "2x2xf32=1 2 3 4") << text;
  }
  EXPECT_EQ(reread("3xsi16=-7"), "3xi16=-7 -7 -7");
  EXPECT_EQ(reread("2xui8"), "2xui8=0 0");
  EXPECT_EQ(reread("0x3xf64"), "0x3xf64");
}

TEST(Literal, KeepsTheExtremesOfEachType) {
  for (const char* const text :
       {"2xi8=-128 127", "2xi64=-9223372036854775808 9223372036854775807",
        "1xui64=18446744073709551615", "3xf32=inf -inf nan", "2xf16=65504 -0.5", "f64=1e-300"}) {
    EXPECT_EQ(reread(text), text);
  }
}

TEST(Literal, RefusesWhatDoesNotFit) {
  EXPECT_ERROR(parse_input("4xf32=1 2 3"), "4xf32 holds 4 numbers, but the contents have 3");
  EXPECT_ERROR(parse_input("2xf32=1,5 2,5"), "holds 2 numbers, but the contents have 4");
  EXPECT_ERROR(parse_input("1xi8=128"), "'128' is not a number that fits i8");
  EXPECT_ERROR(parse_input("1xui8=-1"), "fits ui8");
  EXPECT_ERROR(parse_input("i32=1.5"), "fits i32");
  EXPECT_ERROR(parse_input("1xf32=1e39"), "fits f32");
  EXPECT_ERROR(parse_input("1xf16=65520"), "fits f16");
  EXPECT_ERROR(parse_input("4xf31"), "'f31' is not an element type");
  EXPECT_ERROR(parse_input("4x?xf32"), "'4x?' is not a shape");
  EXPECT_ERROR(parse_input("-1xf32"), "negative size");
  EXPECT_ERROR(parse_input("f16=1"), "C has no f16 value");
}

TEST(Literal, RefusesHugeBuffersBeforeAllocating) {
  EXPECT_ERROR(parse_input("268435457xf32"), "over the limit of 1 GiB");
  EXPECT_ERROR(parse_input("4294967296x4294967296xi8"), "over the limit of 1 GiB");
  EXPECT_ERROR(parse_input("1x1x1x1x1x1x1x1x1xi8"), "over the limit of 8 dimensions");
}

TEST(Element, KnowsTheNumericCodesOfOldAndNewTraces) {
  EXPECT_EQ(ElementType::parse("50331680").name, "f32");
  EXPECT_EQ(ElementType::parse("553648160").name, "f32");
  EXPECT_EQ(ElementType::parse("16777224").name, "i8");
  EXPECT_EQ(ElementType::parse("268435520").name, "i64");
}

TEST(Element, ConvertsEveryShortFloatBothWays) {
  for (const auto& [name, one] : {std::pair{"f16", 0x3C00}, std::pair{"bf16", 0x3F80}}) {
    const ElementType& type = ElementType::parse(name);
    for (int pattern = 0; pattern <= 0xFFFF; ++pattern) {
      const auto bits = static_cast<std::uint16_t>(pattern);
      const double number = type.read(reinterpret_cast<const char*>(&bits));
      std::uint16_t again = 0;
      type.write(number, reinterpret_cast<char*>(&again));
      ASSERT_TRUE(std::isnan(number) || again == bits) << name << ' ' << pattern;
      ASSERT_EQ(number == 1, pattern == one) << name << ' ' << pattern;
    }
  }
}

TEST(Value, AllowsFloatsTheirRoundingAndIntegersNone) {
  EXPECT_EQ(difference("2xf32=1000.05 0.0001", "2xf32=1000 0"), "");
  EXPECT_EQ(difference("2xf32=1001 0", "2xf32=1000 0"),
            "element 0 is 1001, not 1000 (1 of 2 differ)");
  EXPECT_EQ(difference("2xf32=1001 0", "2xf32=1000 0", 0.01), "");
  EXPECT_EQ(difference("f32=0", "f32=1e-12"), "it is 0, not 1e-12");
  EXPECT_EQ(difference("i64=9007199254740993", "i64=9007199254740992"),
            "it is 9007199254740993, not 9007199254740992");
  EXPECT_EQ(difference("2x3xi8", "3x2xi8"), "it is 2x3xi8, not 3x2xi8");
}

TEST(Value, TakesNanAndInfinityOnlyWhereTheyAreExpected) {
  EXPECT_EQ(difference("2xf64=nan inf", "2xf64=nan inf"), "");
  EXPECT_NE(difference("f64=nan", "f64=1"), "");
  EXPECT_NE(difference("f64=1", "f64=inf"), "");
  EXPECT_NE(difference("2xf64=5 inf", "2xf64=1 inf"), "");
}

TEST(Value, NeverPassesForZerosBeforeItIsWritten) {
  for (const char* const text : {"2xf16=0", "2xf32=0", "2xf64=0", "2xi8=0"}) {
    const Literal zeros = parse_input(text);
    EXPECT_TRUE(Value(zeros.type).difference_from(zeros, {})) << text;
  }
}

std::int16_t of_every_type(std::int8_t a, std::int16_t b, std::int32_t c, std::int64_t d, float e,
                           double f, const void* null, const benchgate_buffer* in, double* sum,
                           benchgate_buffer* shape) {
  *sum = static_cast<double>(a + b + c + d) + e + f + static_cast<const float*>(in->data)[5];
  std::memcpy(shape->data, in->shape, in->rank * sizeof(std::int64_t));
  return null == nullptr && reinterpret_cast<std::uintptr_t>(in->data) % 64 == 0 ? -300 : 0;
}

TEST(PreparedCall, FollowsTheCallingConvention) {
  const auto values = [](std::initializer_list<const char*> texts) {
    std::vector<SharedValue> made;
    for (const char* const text : texts) made.push_back(std::make_shared<Value>(parse_input(text)));
    return made;
  };
  const auto results = values({"i16", "f64", "2xi64"});
  std::vector<PreparedCall> calls;
  calls.emplace_back(0, reinterpret_cast<void*>(&of_every_type),
                     values({"i8=-1", "i16=-20", "i32=300", "i64=5000000000", "f32=0.5", "f64=0.25",
                             "null", "2x3xf32=0 0 0 0 0 4000"}),
                     results);
  calls.reserve(100);  // moves it
  calls[0].run();
  EXPECT_EQ(results[0]->show(), "i16=-300");
  EXPECT_EQ(results[1]->show(), "f64=5000004279.75");
  EXPECT_EQ(results[2]->show(), "2xi64=2 3");
}

}  // namespace
}  // namespace benchgate::replay
