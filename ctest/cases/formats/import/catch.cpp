#if __has_include(<catch2/catch_all.hpp>)
#include <catch2/catch_all.hpp>
#else
#define CATCH_CONFIG_MAIN
#define CATCH_CONFIG_ENABLE_BENCHMARKING
#include <catch2/catch.hpp>
#endif

#include <string>

TEST_CASE("text") {
  SECTION("short") {
    BENCHMARK("fill & copy") { return std::string(100, 'x'); };
  }
  SECTION("long") {
    BENCHMARK("fill & copy") { return std::string(10'000, 'x'); };
  }
}

TEST_CASE("wrong") {
  BENCHMARK("print") { return std::to_string(12); };
  CHECK(std::to_string(12) == "13");
}
