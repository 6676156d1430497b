#include "replay/yaml_tree.h"

#include <yaml.h>

#include <map>
#include <set>

#include "model/error.h"
#include "model/input_limits.h"
#include "model/text.h"

namespace benchgate::replay {
namespace {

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

}  // namespace

const YamlNode* YamlNode::find(std::string_view key) const {
  for (std::size_t i = 0; kind == Kind::mapping && i < children.size(); i += 2) {
    if (children[i]->text == key) return children[i + 1].get();
  }
  return nullptr;
}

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

}  // namespace benchgate::replay
