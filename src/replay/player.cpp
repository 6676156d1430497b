#include "replay/player.h"

#include <algorithm>
#include <utility>

#include "model/console_only.h"
#include "model/error.h"
#include "os/file.h"
#include "replay/trace.h"

namespace benchgate::replay {
namespace {

/// The type of the first buffer, else of the first value, else null.
ValueType usual_result_type(const std::vector<SharedValue>& arguments) {
  ValueType type;
  for (const SharedValue& argument : arguments) {
    if (argument->type().is_buffer) return argument->type();
    if (type.element == nullptr) type = argument->type();
  }
  return type;
}

std::vector<ValueType> ask_for_types(benchgate_describe* describe,
                                     const std::vector<SharedValue>& arguments,
                                     const std::vector<ValueType>& guesses) {
  // Spare room makes a trace with too few values a wrong answer, not a corrupted heap.
  std::vector<benchgate_buffer> given(max_call_values);
  std::vector<benchgate_buffer> results(max_call_values);
  std::ranges::transform(arguments, given.begin(), [](const auto& value) { return value->view(); });
  std::ranges::transform(guesses, results.begin(), describe_type);
  describe(given.data(), results.data());
  std::vector<ValueType> types;
  for (std::size_t i = 0; i < guesses.size(); ++i) {
    const bool null = results[i].element_type == BENCHGATE_NULL;
    types.push_back(null ? ValueType{} : described_type(results[i]));
  }
  return types;
}

}  // namespace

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

Player::Player(const Trace& trace, const Options& settings) : trace_(trace), settings_(settings) {
  for (const Literal& input : settings.inputs) {
    add_to_total(total_bytes_, input.type.bytes());
    slots_.store({SlotAccess::List::input, SlotAccess::Action::push},
                 std::make_shared<Value>(input));
  }
}

void Player::play(std::size_t position) {
  const Event& event = trace_.events[position];
  line_ = event.line;
  try {
    switch (event.kind) {
      case Event::Kind::context_load:
        calls_.clear();
        modules_.clear();
        break;
      case Event::Kind::module_load: return load_module(event);
      case Event::Kind::call: return call(event, position);
      case Event::Kind::assign: return deliver(event, load(event.from));
    }
  } catch (const Error& error) {
    fail_at(trace_.file, line_, "{}", error.what());
  }
}

void Player::load_module(const Event& event) {
  const auto [module, is_new] = modules_.try_emplace(event.module);
  if (!is_new) fail("the module '{}' is loaded twice in one context", event.module);
  if (const auto given = settings_.modules.find(event.module); given != settings_.modules.end()) {
    module->second.emplace(given->second);
  } else if (event.module_type == Event::ModuleType::library && !event.path.empty()) {
    module->second.emplace(os::resolve(os::parent_folder(trace_.file), event.path));
  } else if (event.module_type != Event::ModuleType::builtin) {
    fail(
        "the module '{0}' {1}; give a shared library for it with MODULE {0}=<target or path> or "
        "--module {0}=<path>",
        event.module,
        event.module_type == Event::ModuleType::bytecode ? "is bytecode, which can't be run"
                                                         : "has no path");
  }
}

const os::Library& Player::library_of(const Event& event) const {
  const auto found = modules_.find(event.module);
  if (found == modules_.end()) fail("no module '{}' is loaded in this context", event.module);
  const std::optional<os::Library>& library = found->second;
  if (!library) fail("the module '{}' is builtin, so it has no functions to call", event.module);
  return *library;
}

void Player::call(const Event& event, std::size_t position) {
  const os::Library& library = library_of(event);
  void* const function = library.symbol(event.function);
  if (function == nullptr) {
    fail("{} has no symbol '{}'; export it as a C function (BENCHGATE_EXPORT)", library.path(),
         event.function);
  }
  const std::vector<SharedValue> arguments = load(event.from);
  line_ = event.line;
  const std::vector<SharedValue> results = make_results(event, arguments);
  calls_.emplace_back(position, function, arguments, results).run();
  deliver(event, results);
}

std::vector<SharedValue> Player::load(const std::vector<Operand>& operands) {
  std::vector<SharedValue> values;
  for (const Operand& operand : operands) {
    line_ = operand.line;
    add_to_total(total_bytes_, operand.literal.type.bytes());
    values.push_back(operand.slot ? slots_.load(*operand.slot)
                                  : std::make_shared<Value>(operand.literal));
  }
  return values;
}

std::vector<SharedValue> Player::make_results(const Event& event,
                                              const std::vector<SharedValue>& arguments) {
  std::vector<ValueType> types;
  types.reserve(event.to.size());
  for (const Operand& result : event.to) {
    types.push_back(result.slot ? usual_result_type(arguments) : result.literal.type);
  }
  const std::string describer = event.function + "_results";
  if (void* const describe = library_of(event).symbol(describer)) {
    try {
      types = ask_for_types(reinterpret_cast<benchgate_describe*>(describe), arguments, types);
    } catch (const Error& error) {
      fail("{} gave a bad type: {}", describer, error.what());
    }
  }
  std::vector<SharedValue> results;
  for (std::size_t i = 0; i < types.size(); ++i) {
    if (types[i].element == nullptr && event.to[i].slot) {
      fail("the type of result {} is unknown; export {} to give it", i, describer);
    }
    add_to_total(total_bytes_, types[i].bytes());
    results.push_back(std::make_shared<Value>(types[i]));
  }
  return results;
}

void Player::deliver(const Event& event, const std::vector<SharedValue>& values) {
  for (std::size_t i = 0; i < values.size(); ++i) {
    const Operand& target = event.to[i];
    line_ = target.line;
    if (target.slot) {
      slots_.store(*target.slot, values[i]);
    } else if (const auto difference =
                   values[i]->difference_from(target.literal, event.tolerance)) {
      fail("result {} of {} is wrong: {}", i, event.name(), console_only(*difference));
    } else if (target.literal.has_contents()) {
      ++checked_;
    }
  }
}

}  // namespace benchgate::replay
