#if __has_include(<catch2/catch_all.hpp>)
#include <catch2/catch_all.hpp>
#else
#define CATCH_CONFIG_MAIN
#define CATCH_CONFIG_ENABLE_BENCHMARKING
#include <catch2/catch.hpp>
#endif

#include <cstdio>
#include <cstdlib>

namespace {

void measure(int count) {
  std::puts("a test's own output: <TestCase");
  BENCHMARK("run") {
    volatile unsigned value = 1;
    for (int i = 0; i < count; ++i) value = value * 31 + 7;
    return +value;
  };
}

}  // namespace

TEST_CASE("step", "[!benchmark]") {
  measure(std::getenv("SLOW") == nullptr ? 100 : 1'000'000);
  CHECK(std::getenv("BROKEN") == nullptr);
}

TEST_CASE("a[") { measure(100); }
TEST_CASE("b;c, d") { measure(100); }
TEST_CASE("B;C, D") { measure(100); }
TEST_CASE("f(x)+*") { measure(100); }
TEST_CASE("f(x)+* too") { measure(100); }
TEST_CASE("no benchmark") { SUCCEED(); }
TEST_CASE("skips where it can") {
#ifdef SKIP
  if (std::getenv("NO_GPU") != nullptr) SKIP("no GPU");
#endif
}
TEST_CASE("by hand only", "[.]") { FAIL("a hidden test case ran"); }
