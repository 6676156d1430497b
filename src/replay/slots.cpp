#include "replay/slots.h"

#include <utility>

#include "model/error.h"

namespace benchgate::replay {

SharedValue Slots::load(const SlotAccess& access) {
  constexpr std::string_view names[] = {"input", "output", "blackboard"};
  const auto which = static_cast<std::size_t>(access.list);
  std::vector<SharedValue>& list = lists_[which];
  const bool pops = access.action == SlotAccess::Action::pop;
  const std::size_t index = pops && !list.empty() ? list.size() - 1 : access.index;
  if (index >= list.size() || !list[index]) {
    const bool not_given = access.list == SlotAccess::List::input && index >= list.size();
    fail("{} {} is empty: {}", names[which], index,
         not_given ? "give it with TRACE_INPUT or --input" : "it was never set, or was taken");
  }
  if (access.action == SlotAccess::Action::get) return list[index];
  SharedValue value = std::exchange(list[index], nullptr);
  if (pops) list.pop_back();
  return value;
}

void Slots::store(const SlotAccess& access, SharedValue value) {
  std::vector<SharedValue>& list = lists_[static_cast<std::size_t>(access.list)];
  const std::size_t index = access.action == SlotAccess::Action::push ? list.size() : access.index;
  if (index >= list.size()) list.resize(index + 1);
  list[index] = std::move(value);
}

void Slots::detach() {
  for (std::vector<SharedValue>& list : lists_) {
    for (SharedValue& value : list) {
      if (value) value = std::make_shared<Value>(*value);
    }
  }
}

const std::vector<SharedValue>& Slots::outputs() const {
  return lists_[static_cast<std::size_t>(SlotAccess::List::output)];
}

}  // namespace benchgate::replay
