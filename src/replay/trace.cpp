#include "replay/trace.h"

#include <yaml.h>

#include <algorithm>
#include <functional>
#include <initializer_list>
#include <map>
#include <memory>
#include <set>

#include "model/input_limits.h"
#include "model/text.h"
#include "model/unit.h"

namespace benchgate::replay {
namespace {

// A node of a YAML document, with its line for errors.

struct YamlNode {
  enum class Kind { scalar, sequence, mapping };

  Kind kind = Kind::scalar;
  std::size_t line = 0;
  /// As written, but `!!binary` is "tag:yaml.org,2002:binary".
  std::string tag;
  std::string text;
  /// A mapping's keys and values alternate. An alias shares its anchor's node.
  std::vector<std::shared_ptr<const YamlNode>> children;

  /// A mapping's value for the key, or null.
  [[nodiscard]] const YamlNode* find(std::string_view key) const;
  [[nodiscard]] bool is_blank() const {
    return kind == Kind::scalar && text.empty() && tag.empty();
  }
};

std::string yaml_text(const yaml_char_t* text) {
  return text == nullptr ? "" : reinterpret_cast<const char*>(text);
}

/// Builds on libyaml's events, because its own tree builder has no limits.
class YamlReader {
 public:
  YamlReader(std::string_view text, std::string_view file) : text_(text), file_(file) {
    if (yaml_parser_initialize(&parser_) == 0) throw std::bad_alloc();
    const char* const start = text.empty() ? "" : text.data();
    yaml_parser_set_input_string(&parser_, reinterpret_cast<const yaml_char_t*>(start),
                                 text.size());
  }
  YamlReader(const YamlReader&) = delete;
  YamlReader& operator=(const YamlReader&) = delete;
  ~YamlReader() {
    yaml_event_delete(&event_);
    yaml_parser_delete(&parser_);
  }

  /// Null at the end of the text.
  std::shared_ptr<const YamlNode> next_document() {
    while (advance() != YAML_DOCUMENT_START_EVENT) {
      if (event_.type == YAML_STREAM_END_EVENT) return nullptr;
    }
    anchors_.clear();
    written_nodes_ = 0;
    advance();
    return read_node(1).node;
  }

 private:
  /// A node, with its size if its aliases were written out.
  struct Subtree {
    std::shared_ptr<const YamlNode> node;
    std::size_t nodes = 1;
    std::size_t bytes = 0;
  };

  [[nodiscard]] std::size_t line() const { return event_.start_mark.line + 1; }

  yaml_event_type_t advance() {
    yaml_event_delete(&event_);
    if (yaml_parser_parse(&parser_, &event_) != 0) return event_.type;
    if (parser_.error == YAML_MEMORY_ERROR) throw std::bad_alloc();
    const std::size_t at = parser_.error == YAML_READER_ERROR
                               ? line_at(text_, parser_.problem_offset)
                               : parser_.problem_mark.line + 1;
    std::string_view rest = text_;
    for (std::size_t passed = 1; passed < at; ++passed) rest.remove_prefix(rest.find('\n') + 1);
    fail_at(file_, at, "this is not YAML: {}{}", parser_.problem,
            rest.starts_with('\t') ? "; indent with spaces, not tabs" : "");
  }

  Subtree read_node(int depth) {
    if (event_.type == YAML_ALIAS_EVENT) return read_alias();
    if (depth > max_nesting) {
      fail_at(file_, line(), "the YAML is nested over the limit of {} levels", max_nesting);
    }
    if (++written_nodes_ > max_yaml_nodes) {
      fail_at(file_, line(), "the event is over the limit of {} YAML nodes", max_yaml_nodes);
    }
    const auto node = std::make_shared<YamlNode>();
    node->line = line();
    Subtree tree{node};
    std::string anchor;
    const auto take_properties = [&](const auto& data) {
      anchor = yaml_text(data.anchor);
      node->tag = yaml_text(data.tag);
    };
    if (event_.type == YAML_SCALAR_EVENT) {
      take_properties(event_.data.scalar);
      tree.bytes = event_.data.scalar.length;
      node->text.assign(reinterpret_cast<const char*>(event_.data.scalar.value), tree.bytes);
    } else {
      const bool mapping = event_.type == YAML_MAPPING_START_EVENT;
      mapping ? take_properties(event_.data.mapping_start)
              : take_properties(event_.data.sequence_start);
      node->kind = mapping ? YamlNode::Kind::mapping : YamlNode::Kind::sequence;
      while (advance() != (mapping ? YAML_MAPPING_END_EVENT : YAML_SEQUENCE_END_EVENT)) {
        Subtree child = read_node(depth + 1);
        tree.nodes += child.nodes;
        tree.bytes += child.bytes;
        node->children.push_back(std::move(child.node));
      }
      if (mapping) check_keys(*node);
    }
    // Only a finished node can be aliased, so no tree holds itself.
    if (!anchor.empty()) anchors_[anchor] = tree;
    return tree;
  }

  Subtree read_alias() {
    const std::string name = yaml_text(event_.data.alias.anchor);
    const auto found = anchors_.find(name);
    if (found == anchors_.end()) {
      fail_at(file_, line(), "the alias *{} has no anchor before it in this document", name);
    }
    aliased_nodes_ += found->second.nodes;
    aliased_bytes_ += found->second.bytes;
    if (aliased_nodes_ > max_yaml_nodes || aliased_bytes_ > max_file_bytes) {
      fail_at(file_, line(), "the aliases expand to over the limit of {} nodes or {} MiB",
              max_yaml_nodes, max_file_bytes >> 20);
    }
    return found->second;
  }

  void check_keys(const YamlNode& mapping) const {
    std::set<std::string_view> keys;
    for (std::size_t i = 0; i < mapping.children.size(); i += 2) {
      const YamlNode& key = *mapping.children[i];
      if (keys.insert(key.text).second) continue;
      fail_at(file_, key.line, "the key '{}' stands twice{}", key.text,
              key.text == "type" ? "; put a line of --- between events" : "");
    }
  }

  std::string_view text_;
  std::string_view file_;
  yaml_parser_t parser_{};
  yaml_event_t event_{};
  std::map<std::string, Subtree> anchors_;
  std::size_t written_nodes_ = 0;
  std::size_t aliased_nodes_ = 0;
  std::size_t aliased_bytes_ = 0;
};

const YamlNode* YamlNode::find(std::string_view key) const {
  for (std::size_t i = 0; kind == Kind::mapping && i < children.size(); i += 2) {
    if (children[i]->text == key) return children[i + 1].get();
  }
  return nullptr;
}

/// Hands over each document that isn't blank. `file` names the text in errors.
void read_yaml(std::string_view text, std::string_view file,
               const std::function<void(const YamlNode&)>& sink) {
  if (const std::size_t marker = text.starts_with("<<<<<<< ") ? 0 : text.find("\n<<<<<<< ");
      marker != std::string_view::npos) {
    fail_at(file, line_at(text, marker + 1), "this is a merge-conflict marker; finish the merge");
  }
  YamlReader reader(text, file);
  while (const auto document = reader.next_document()) {
    if (!document->is_blank()) sink(*document);
  }
}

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
