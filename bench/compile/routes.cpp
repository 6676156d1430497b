#include "common.h"

using Road = std::pair<int, std::string>;

std::map<std::string, int> distances(const std::multimap<std::string, Road>& roads,
                                     const std::string& start) {
  std::map<std::string, int> settled;
  std::priority_queue<Road, std::vector<Road>, std::greater<>> frontier;
  frontier.emplace(0, start);
  while (!frontier.empty()) {
    const auto [distance, town] = frontier.top();
    frontier.pop();
    if (!settled.emplace(town, distance).second) continue;
    for (auto [road, end] = roads.equal_range(town); road != end; ++road) {
      frontier.emplace(distance + road->second.first, road->second.second);
    }
  }
  return settled;
}
