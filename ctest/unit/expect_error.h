#pragma once

#include <gmock/gmock.h>

#include "model/console_only.h"
#include "model/error.h"

/// The statement must throw an Error whose message on the console holds the text.
#define EXPECT_ERROR(statement, text)                       \
  EXPECT_THAT([&] { (void)(statement); },                   \
              ::testing::ThrowsMessage<::benchgate::Error>( \
                  ::testing::ResultOf(::benchgate::for_console, ::testing::HasSubstr(text))))
