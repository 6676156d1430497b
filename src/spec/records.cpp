#include "spec/records.h"

#include <algorithm>

#include "model/text.h"
#include "model/unit.h"
#include "os/file.h"
#include "os/system.h"

namespace benchgate::spec {
namespace {

constexpr std::string_view record_end = "\x1E\n";

}  // namespace

std::vector<Record> read_records(const std::string& path) {
  const std::string bytes = os::read_bytes(path);
  std::vector<Record> records;
  for (std::string_view rest = bytes; !rest.empty();) {
    const std::size_t equals = rest.find('=');
    const std::size_t end = rest.find(record_end);
    if (end == rest.npos || equals > end) fail("{} is damaged; run CMake again", path);
    records.push_back({std::string(rest.substr(0, equals)),
                       std::string(rest.substr(equals + 1, end - equals - 1))});
    rest.remove_prefix(end + record_end.size());
  }
  if (records.empty() || records[0].key != "version" || records[0].value != "1") {
    fail("{} was written by another release of Benchgate's CMake module; run CMake again", path);
  }
  return records;
}

std::string format_records(const std::vector<Record>& records) {
  std::string text = fmt::format("version=1{}", record_end);
  for (const auto& [key, value] : records) text += fmt::format("{}={}{}", key, value, record_end);
  return text;
}

std::vector<std::string> read_names(const std::string& path) {
  return Layer{read_records(path)}.all("case");
}

void write_names(const std::string& path, const std::vector<std::string>& names) {
  std::vector<Record> records;
  records.reserve(names.size());
  for (const std::string& name : names) records.push_back({"case", name});
  os::write_file(path, format_records(records));
}

std::string option_name(std::string_view keyword) {
  return "--" + replace_all(lowercase(keyword), "_", "-");
}

bool Layer::has(std::string_view key) const {
  return std::ranges::find(records, key, &Record::key) != records.end();
}

bool Layer::has_any(std::initializer_list<std::string_view> keys) const {
  return std::ranges::any_of(keys, [&](std::string_view key) { return has(key); });
}

std::string Layer::text(std::string_view key) const {
  const auto found = std::ranges::find(records, key, &Record::key);
  return found == records.end() ? "" : found->value;
}

std::vector<std::string> Layer::all(std::string_view key) const {
  std::vector<std::string> values;
  for (const Record& record : records) {
    if (record.key == key) values.push_back(record.value);
  }
  return values;
}

std::vector<Layer> layers_from(const std::vector<Record>& records, std::string_view key) {
  std::vector<Layer> layers;
  for (const Record& record : records) {
    if (record.key == key) layers.emplace_back();
    if (!layers.empty()) layers.back().records.push_back(record);
  }
  return layers;
}

const Layer& Settings::holder(std::string_view key) const {
  static const Layer none;
  const auto found =
      std::ranges::find_if(layers, [&](const Layer* layer) { return layer->has(key); });
  return found == layers.end() ? none : **found;
}

std::vector<std::string> Settings::gathered(std::string_view key) const {
  std::vector<std::string> values;
  for (const Layer* layer : layers) {
    const std::vector<std::string> own = layer->all(key);
    values.insert(values.begin(), own.begin(), own.end());
  }
  return values;
}

std::optional<long> Settings::whole_number(std::string_view key, long smallest) const {
  return get(key, [&](std::string_view value) { return parse_whole_number(value, smallest); });
}

Layer environment_layer() {
  Layer layer = {.prefix = "BENCHGATE_"};
  for (const char* const key :
       {"TOLERANCE", "MIN_DELTA", "TRIALS", "MIN_TIME", "MAX_TIME", "MAX_STDDEV", "MAX_ROUNDS",
        "RETRIES", "TIMEOUT", "LAYOUTS", "MATCH_DRAWS"}) {
    if (auto value = os::environment((layer.prefix + key).c_str())) {
      layer.records.push_back({key, std::move(*value)});
    }
  }
  // BENCHGATE_MIN_DELTA applies to metrics of every dimension, so a number without a unit is
  // refused.
  Settings{{&layer}}.get("MIN_DELTA", parse_amount);
  for (std::string& entry :
       layer.parsed({"ENV", os::environment("BENCHGATE_ENV").value_or("")}, split_words)) {
    if (entry.find('=') == std::string::npos || entry.starts_with('=')) {
      fail("BENCHGATE_ENV: '{}' is not NAME=value; quote a value that holds spaces", entry);
    }
    layer.records.push_back({"ENVIRONMENT", std::move(entry)});
  }
  return layer;
}

}  // namespace benchgate::spec
