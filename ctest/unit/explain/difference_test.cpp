#include "explain/difference.h"

#include <gtest/gtest.h>

namespace benchgate::explain {
namespace {

/// Each function has so many samples of weight 1.
Profile sampled(const std::map<std::string, double>& samples) {
  Profile profile;
  for (const auto& [name, count] : samples) {
    profile.add({{"memcpy"}, {name, {}, true}, {"main", {}, true}}, {count, count});
  }
  return profile;
}

Figure from_10_to_12_ms() {
  return {{.metric = {"time_ms", "ms"}, .value = 12},
          {.baseline = 10},
          {.verdict = Verdict::regressed}};
}

TEST(Attribution, AHostThatSlowsBetweenTheProfilesAccusesNoOtherFunction) {
  Figure figure = from_10_to_12_ms();
  attribute(figure, {sampled({{"a", 9000}, {"b", 1000}}), sampled({{"a", 18000}, {"b", 6000}})},
            Scaling::by_shares);
  ASSERT_EQ(figure.attribution->causes.size(), 1);
  EXPECT_EQ(figure.attribution->causes[0].function, "b");
  EXPECT_NEAR(figure.attribution->causes[0].change, 2, 1e-9);
  EXPECT_EQ(figure.attribution->stacks[0].frames,
            (std::vector<std::string>{"main", "b", "memcpy"}));
}

TEST(Attribution, NamesNothingWithinTheNoise) {
  Figure figure = from_10_to_12_ms();
  attribute(figure, {sampled({{"a", 90}, {"b", 10}}), sampled({{"a", 100}, {"b", 20}})},
            Scaling::by_shares);
  EXPECT_TRUE(figure.attribution->causes.empty());
  EXPECT_TRUE(figure.has(Why::no_clear_cause));
}

void expect_only_guilty(const Profile& before, const Profile& now) {
  Figure figure = from_10_to_12_ms();
  attribute(figure, {before, now}, Scaling::by_shares);
  ASSERT_EQ(figure.attribution->causes.size(), 1);
  EXPECT_EQ(figure.attribution->causes[0].function, "guilty");
  EXPECT_NEAR(figure.attribution->causes[0].change, 2, 1e-9);
}

TEST(Attribution, ARenamedFunctionIsNoCause) {
  expect_only_guilty(sampled({{"old", 9000}, {"guilty", 1000}}),
                     sampled({{"new", 9000}, {"guilty", 3000}}));
}

TEST(Attribution, WorkThatWasInlinedIsNoCause) {
  expect_only_guilty(sampled({{"caller", 1000}, {"helper", 8000}, {"guilty", 1000}}),
                     sampled({{"caller", 9000}, {"guilty", 3000}}));
}

TEST(Attribution, AFunctionThatIsRenamedAndSlowerHasOnlyWhatItGained) {
  expect_only_guilty(sampled({{"old", 10000}}), sampled({{"guilty", 12000}}));
}

TEST(Attribution, ProfilesOfEqualTotalsDoNotShowALargeChange) {
  const Figure figure = {{.metric = {"time_ms", "ms"}, .value = 70}, {.baseline = 20}};
  EXPECT_FALSE(shows_change({sampled({{"a", 1000}}), sampled({{"a", 1020}})}, figure));
  EXPECT_TRUE(shows_change({sampled({{"a", 1000}}), sampled({{"a", 2000}})}, figure));
  EXPECT_TRUE(shows_change({sampled({{"a", 1000}}), sampled({{"a", 1000}})}, from_10_to_12_ms()));
}

TEST(Attribution, AGainNamesTheFunctionThatLostWork) {
  Figure figure = {
      {.metric = {"time_ms", "ms"}, .value = 8}, {.baseline = 10}, {.verdict = Verdict::improved}};
  attribute(figure, {sampled({{"a", 7000}, {"b", 3000}}), sampled({{"a", 7000}, {"b", 1000}})},
            Scaling::by_shares);
  ASSERT_EQ(figure.attribution->causes.size(), 1);
  EXPECT_EQ(figure.attribution->causes[0].function, "b");
  EXPECT_NEAR(figure.attribution->causes[0].change, -2, 1e-9);
  for (const StackCost& stack : figure.attribution->stacks)
    EXPECT_NEAR(stack.value - stack.baseline, stack.frames[1] == "b" ? -2 : 0, 1e-9);
}

TEST(Attribution, ACauseIsFormingUntilItStandsOutFromTheNoise) {
  const auto with = [](double samples) {
    return Profiles{sampled({{"a", 9 * samples}, {"b", samples}}),
                    sampled({{"a", 9 * samples}, {"b", 3 * samples}})};
  };
  EXPECT_TRUE(is_forming(from_10_to_12_ms(), Scaling::by_shares, with(5)));
  EXPECT_FALSE(is_forming(from_10_to_12_ms(), Scaling::by_shares, with(500)));
}

TEST(Attribution, ARateLosesWhatItsFunctionCosts) {
  Figure figure = {{.metric = {"rate", "/s", Better::higher}, .value = 50}, {.baseline = 100}};
  attribute(figure, {sampled({{"a", 9000}}), sampled({{"a", 4500}, {"b", 4500}})},
            Scaling::by_shares);
  ASSERT_EQ(figure.attribution->causes.size(), 1);
  EXPECT_NEAR(figure.attribution->causes[0].change, -50, 1e-9);
}

}  // namespace
}  // namespace benchgate::explain
