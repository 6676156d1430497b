// YAML documents as trees that know their lines.
#pragma once

#include <cstddef>
#include <functional>
#include <memory>
#include <string>
#include <string_view>
#include <vector>

namespace benchgate::replay {

/// Written out in one document, and added to a whole file by its aliases.
inline constexpr std::size_t max_yaml_nodes = 1'000'000;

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

/// Hands over each document that isn't blank. `file` names the text in errors.
void read_yaml(std::string_view text, std::string_view file,
               const std::function<void(const YamlNode&)>& sink);

}  // namespace benchgate::replay
