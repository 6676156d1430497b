#include "model/hash_index.h"

#include <gtest/gtest.h>

namespace benchgate {
namespace {

TEST(HashIndex, FindsEveryPositionThroughCollisionsAndGrowth) {
  const auto crowded_hash = [](std::size_t position) { return SIZE_MAX - position % 7; };
  HashIndex index;
  EXPECT_EQ(index.find(1, [](std::size_t) { return true; }), std::nullopt);
  for (std::size_t position = 0; position < 64; ++position)
    index.add(crowded_hash(position), position);
  for (std::size_t position = 0; position <= 64; ++position) {
    EXPECT_EQ(index.find(crowded_hash(position), [&](std::size_t at) { return at == position; }),
              position < 64 ? std::optional(position) : std::nullopt);
  }
}

}  // namespace
}  // namespace benchgate
