#include "os/stack_samples.h"

#include <charconv>

#include "model/error.h"
#include "model/text.h"
#include "model/unit.h"

namespace benchgate::os {

std::vector<StackSample> parse_stack_samples(std::string_view text) {
  constexpr std::size_t first_frame = 4;
  if (text.starts_with(sampler_failure)) fail("{}", text.substr(1));
  std::vector<StackSample> samples;
  for (const std::string_view line : split(text, '\n')) {
    const std::vector<std::string_view> fields = split(line, '\t');
    if (fields.size() < first_frame || fields[0].empty()) continue;
    StackSample& sample = samples.emplace_back(StackSample{
        static_cast<StackSample::Kind>(fields[0][0]), parse_number(fields[1]).value_or(0),
        parse_number(fields[2]).value_or(0), parse_number(fields[3]).value_or(1)});
    for (std::size_t i = first_frame; i + 1 < fields.size(); i += 2) {
      CodeAddress& frame = sample.stack.emplace_back(CodeAddress{std::string(fields[i])});
      std::from_chars(fields[i + 1].data(), fields[i + 1].data() + fields[i + 1].size(),
                      frame.address);
    }
  }
  return samples;
}

std::string line_of(const StackSample& sample) {
  std::string line = fmt::format("{}\t{}\t{}\t{}", static_cast<char>(sample.kind), sample.weight,
                                 sample.detail, sample.cores);
  for (const auto& [file, address] : sample.stack) line += fmt::format("\t{}\t{}", file, address);
  return line + '\n';
}

}  // namespace benchgate::os
