#pragma once

#include <gmock/gmock.h>

#include "model/error.h"

/// The statement must throw an Error whose message holds the text.
#define EXPECT_ERROR(statement, text)     \
  EXPECT_THAT([&] { (void)(statement); }, \
              ::testing::ThrowsMessage<::benchgate::Error>(::testing::HasSubstr(text)))
