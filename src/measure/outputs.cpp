#include "measure/outputs.h"

#include <algorithm>

#include "judge/loop.h"
#include "measure/invocation.h"
#include "measure/sampler.h"
#include "model/console_only.h"
#include "model/text.h"

namespace benchgate::measure {
namespace {

/// The output of one run, with the user's paths in place of the side's own.
std::string answer_of(const Source& source, Executor& executor) {
  std::string output;
  Invocation(source, source.command, source.sampling.reps.value_or(1),
             {os::collector(output, source.command)}, executor)
      .run();
  return source.rename_row ? source.rename_row(output) : output;
}

/// The line that holds the byte at `offset`. A long one is cut to the part around that.
std::string line_around(std::string_view text, std::size_t offset) {
  constexpr std::size_t reach = 80;
  const std::size_t line = text.substr(0, offset).rfind('\n') + 1;
  if (line == text.size()) return "nothing more";
  const std::size_t start = std::max(line, offset - std::min(offset, reach));
  const std::size_t end = std::min(text.find('\n', offset), offset + reach);
  return '`' + console_only(printable(text.substr(start, end - start))) + '`';
}

/// The number of the first line that differs, and that line on each side.
std::vector<std::string> first_difference(std::string_view of_reference,
                                          std::string_view of_candidate) {
  const auto same = static_cast<std::size_t>(std::ranges::mismatch(of_reference, of_candidate).in2 -
                                             of_candidate.begin());
  return {std::to_string(line_at(of_candidate, same)), line_around(of_reference, same),
          line_around(of_candidate, same)};
}

}  // namespace

void require_same_output(const Source& reference, const Source& candidate, Executor& executor) {
  const std::string of_candidate = answer_of(candidate, executor);
  const std::string of_reference = on_reference([&] { return answer_of(reference, executor); });
  if (of_reference == of_candidate) return;
  const std::vector<std::string> facts = first_difference(of_reference, of_candidate);
  fail(
      "SAME_OUTPUT: the output differs at line {}\nthe reference printed {}\nthe candidate printed "
      "{}",
      facts[0], facts[1], facts[2]);
}

std::optional<Reason> change_of_output(const Source& reference, const Source& candidate,
                                       Executor& executor) {
  try {
    const std::string of_reference = answer_of(reference, executor);
    const std::string of_candidate = answer_of(candidate, executor);
    // The reference comes first and last, so that a printed clock can't pass for steady.
    if (of_reference == of_candidate || answer_of(candidate, executor) != of_candidate ||
        answer_of(reference, executor) != of_reference) {
      return std::nullopt;
    }
    return Reason{Why::other_output, first_difference(of_reference, of_candidate)};
  } catch (const Error&) {
    // This is only a remark, and the verdict's own runs have succeeded.
    return std::nullopt;
  } catch (const judge::OutOfTrials&) {
    return std::nullopt;
  }
}

}  // namespace benchgate::measure
