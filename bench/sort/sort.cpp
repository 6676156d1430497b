#include <algorithm>
#include <random>
#include <vector>

int main() {
  std::vector<unsigned> numbers(500'000);
  std::generate(numbers.begin(), numbers.end(), std::minstd_rand());
  std::sort(numbers.begin(), numbers.end());
  return std::is_sorted(numbers.begin(), numbers.end()) ? 0 : 1;
}
