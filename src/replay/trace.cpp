#include "replay/trace.h"

#include <algorithm>
#include <initializer_list>

#include "model/text.h"
#include "model/unit.h"
#include "replay/yaml_tree.h"

namespace benchgate::replay {
namespace {

using TraceWords = std::initializer_list<std::string_view>;

constexpr std::string_view binary_tag = "tag:yaml.org,2002:binary";
constexpr std::string_view iree_generator_tag = "!tag:iree:fully_specified_pseudorandom";

/// The word's position among the choices.
template <typename Enum = std::size_t>
Enum one_of(std::string_view word, std::string_view what, TraceWords choices) {
  const auto* const found = std::ranges::find(choices, word);
  if (found == choices.end()) {
    fail("unknown {} '{}'; use {}", what, word.substr(0, 60),
         join({choices.begin(), choices.end()}, ", "));
  }
  return static_cast<Enum>(found - choices.begin());
}

/// Turns a YAML document into an Event. It keeps the line that it is reading, so that the caller
/// can add that to any Error.
class EventReader {
 public:
  [[nodiscard]] std::size_t line() const { return line_; }

  Event read(const YamlNode& node) {
    Event event{.line = node.line};
    event.kind = one_of<Event::Kind>(text_at(node, "type"), "event",
                                     {"context_load", "module_load", "call", "assign"});
    switch (event.kind) {
      case Event::Kind::context_load: allow_keys(node, {"type"}); break;
      case Event::Kind::module_load:
        allow_keys(node, {"type", "module"});
        read_module(member(node, "module"), event);
        break;
      case Event::Kind::call: read_call(node, event); break;
      case Event::Kind::assign: read_assign(node, event); break;
    }
    return event;
  }

 private:
  const YamlNode& member(const YamlNode& node, std::string_view key) {
    line_ = node.line;
    const YamlNode* const value = node.find(key);
    if (value == nullptr) fail("expected a mapping with the key '{}' here", key);
    return *value;
  }

  const std::string& text_of(const YamlNode& node) {
    line_ = node.line;
    if (node.kind != YamlNode::Kind::scalar) fail("expected text here, not a list or a mapping");
    return node.text;
  }

  const std::string& text_at(const YamlNode& node, std::string_view key) {
    const std::string& text = text_of(member(node, key));
    if (text.empty()) fail("'{}' is empty", key);
    return text;
  }

  /// A misspelt `results` must not leave a call unchecked.
  void allow_keys(const YamlNode& node, TraceWords keys) {
    for (std::size_t i = 0; i < node.children.size(); i += 2) {
      one_of(text_of(*node.children[i]), "key", keys);
    }
  }

  // Other keys are let through: they are options of IREE's own loaders.
  void read_module(const YamlNode& node, Event& event) {
    event.module = text_at(node, "name");
    event.module_type = one_of<Event::ModuleType>(text_at(node, "type"), "module type",
                                                  {"library", "builtin", "bytecode"});
    if (const YamlNode* const path = node.find("path")) event.path = text_of(*path);
  }

  void read_call(const YamlNode& node, Event& event) {
    allow_keys(node, {"type", "function", "args", "results", "tolerance"});
    const std::string& name = text_at(node, "function");
    const std::size_t dot = name.rfind('.');
    if (dot == name.npos) fail("'{}' needs its module: <module>.<function>", name);
    event.module = name.substr(0, dot);
    event.function = name.substr(dot + 1);
    if (node.find("tolerance") != nullptr) {
      event.tolerance = parse_share(text_at(node, "tolerance"));
    }
    event.from = read_operands(node.find("args"), true);
    event.to = read_operands(node.find("results"), false);
  }

  void read_assign(const YamlNode& node, Event& event) {
    allow_keys(node, {"type", "from", "to"});
    event.from = read_operands(&member(node, "from"), true);
    event.to = read_operands(&member(node, "to"), false);
    line_ = node.line;
    if (event.from.size() != event.to.size()) {
      fail("'from' has {} values, but 'to' has {}", event.from.size(), event.to.size());
    }
  }

  std::vector<Operand> read_operands(const YamlNode* list, bool sources) {
    if (list == nullptr || list->is_blank()) return {};
    line_ = list->line;
    if (list->kind != YamlNode::Kind::sequence) fail("expected a list here: begin with '- '");
    if (list->children.size() > max_call_values) {
      fail("the list is over the limit of {} values", max_call_values);
    }
    std::vector<Operand> operands;
    for (const auto& item : list->children) {
      Operand& operand = operands.emplace_back(Operand{.line = line_ = item->line});
      if (item->tag == "!hal.buffer_view" || item->tag == "!hal.buffer") {
        operand.literal = parse_buffer(text_of(*item));
      } else if (item->tag.starts_with('!')) {
        operand.slot = read_slot(*item, sources);
      } else {
        operand.literal = read_literal(*item);
      }
      line_ = operand.line;
      add_to_total(total_bytes_, operand.literal.type.bytes());
    }
    return operands;
  }

  SlotAccess read_slot(const YamlNode& node, bool source) {
    using Action = SlotAccess::Action;
    const std::string_view tag = node.tag;
    const std::size_t dot = std::min(tag.find('.'), tag.size() - 1);
    if (tag.starts_with("!hal.")) one_of(tag, "tag", {"!hal.buffer_view", "!hal.buffer"});
    SlotAccess slot{
        one_of<SlotAccess::List>(tag.substr(0, dot + 1), "tag",
                                 {"!input.", "!output.", "!blackboard."}),
        one_of<Action>(tag.substr(dot + 1), "action", {"get", "take", "pop", "set", "push"})};
    if (source != (slot.action < Action::set)) {
      fail("{} can't stand here; use {}", tag, source ? "get, take or pop" : "set or push");
    }
    if (slot.action == Action::pop || slot.action == Action::push) {
      if (!text_of(node).empty()) fail("{} takes no number", tag);
      return slot;
    }
    if (text_of(node).empty()) fail("{} needs the slot's number", tag);
    slot.index = parse_whole_number(node.text, 0);
    if (slot.index >= max_slots) fail("the slot is over the limit of {}", max_slots);
    return slot;
  }

  Literal read_literal(const YamlNode& node) {
    if (node.kind != YamlNode::Kind::mapping) {
      fail("expected a value here, such as {{type: value, i32: 7}} or !hal.buffer_view 2xf32=1 2");
    }
    const std::string& type = text_at(node, "type");
    one_of(type, "value type", {"value", "null", "hal.buffer_view", "hal.buffer"});
    if (type == "value") return read_scalar(node);
    if (type != "null") return read_buffer(node);
    allow_keys(node, {"type"});
    return {};
  }

  Literal read_scalar(const YamlNode& node) {
    if (node.children.size() != 4) fail("a value has one key beside 'type', such as i32: 7");
    const std::string& key = text_of(*node.children[node.children[0]->text == "type" ? 2 : 0]);
    Literal literal{ValueType::scalar(ElementType::parse(key))};
    literal.bytes.resize(literal.type.bytes());
    literal.type.element->write_text(trim(text_at(node, key)), literal.bytes.data());
    return literal;
  }

  Literal read_buffer(const YamlNode& node) {
    allow_keys(
        node, {"type", "shape", "element_type", "encoding_type", "contents", "contents_generator"});
    if (node.find("encoding_type") != nullptr && text_at(node, "encoding_type") != "1") {
      fail("the only encoding_type is 1, dense and row-major");
    }
    const ElementType& element = ElementType::parse(text_at(node, "element_type"));
    Literal literal{ValueType::buffer(element, read_shape(node.find("shape")))};
    const YamlNode* const contents = node.find("contents");
    const YamlNode* const generator = node.find("contents_generator");
    if (generator != nullptr) {
      line_ = generator->line;
      if (contents != nullptr) fail("give contents or contents_generator, not both");
      one_of(generator->tag, "generator", {"!random", iree_generator_tag});
      read_contents(*generator, literal);
    } else if (contents != nullptr) {
      read_contents(*contents, literal);
    }
    return literal;
  }

  std::vector<std::int64_t> read_shape(const YamlNode* node) {
    if (node == nullptr) return {};
    if (node->kind != YamlNode::Kind::sequence) return parse_shape(text_of(*node));
    std::vector<std::int64_t> shape;
    shape.reserve(node->children.size());
    for (const auto& size : node->children) shape.push_back(parse_whole_number(text_of(*size), 0));
    return shape;
  }

  void read_contents(const YamlNode& node, Literal& literal) {
    if (node.tag == binary_tag) return literal.set_binary(text_of(node));
    if (!node.tag.starts_with('!')) {
      std::string numbers;
      gather_numbers(node, numbers, 0);
      line_ = node.line;
      return literal.set_text(numbers);
    }
    line_ = node.line;
    one_of(node.tag, "generator", {"!random", iree_generator_tag});
    const long seed = parse_whole_number(text_of(node), 0);
    if (seed > UINT32_MAX) fail("the seed {} doesn't fit 32 bits", seed);
    literal.seed = seed;
  }

  /// YAML takes `contents: [[1, 2], [3, 4]]` for lists.
  void gather_numbers(const YamlNode& node, std::string& numbers, int depth) {
    if (node.kind == YamlNode::Kind::sequence && depth < BENCHGATE_MAX_RANK) {
      for (const auto& item : node.children) gather_numbers(*item, numbers, depth + 1);
    } else {
      numbers.append(text_of(node)).append(" ");
    }
  }

  std::size_t line_ = 1;
  std::size_t total_bytes_ = 0;
};

}  // namespace

std::string Event::name() const {
  if (kind == Kind::call) return fmt::format("the call of {}.{}", module, function);
  if (kind == Kind::module_load) return "the loading of " + module;
  return kind == Kind::assign ? "the assignment" : "the loading of a context";
}

Trace parse_trace(std::string_view text, const std::string& file) {
  Trace trace{file};
  EventReader reader;
  read_yaml(text, file, [&](const YamlNode& document) {
    try {
      trace.events.push_back(reader.read(document));
    } catch (const Error& error) {
      fail_at(file, reader.line(), "{}", error.what());
    }
  });
  if (std::ranges::count(trace.events, Event::Kind::call, &Event::kind) == 0) {
    fail("{}: the trace has no call, so there is nothing to time", file);
  }
  return trace;
}

std::vector<Operand> parse_expected_outputs(std::string_view text, const std::string& file) {
  std::vector<Operand> outputs;
  for (std::size_t line = 1; !text.empty(); ++line) {
    const std::string_view whole = text.substr(0, text.find('\n'));
    text.remove_prefix(std::min(whole.size() + 1, text.size()));
    const std::string_view value = trim(whole.substr(0, whole.find('#')));
    try {
      if (outputs.size() > max_slots) fail("the file is over the limit of {} values", max_slots);
      if (!value.empty()) outputs.push_back({.line = line, .literal = parse_input(value)});
    } catch (const Error& error) {
      fail_at(file, line, "{}", error.what());
    }
  }
  return outputs;
}

}  // namespace benchgate::replay
