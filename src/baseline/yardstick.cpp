#include "baseline/yardstick.h"

#include <algorithm>

#include "baseline/table_words.h"
#include "model/unit.h"

namespace benchgate::baseline {

Yardstick parse_yardstick(std::string_view words) {
  Yardstick yardstick;
  for (std::string_view word; !(word = take_word(words)).empty();) {
    const std::size_t equals = word.rfind('=');
    if (equals == word.npos || equals == 0) {
      fail("the yardstick's '{}' is not JOB=MS; start a remark of your own with ##",
           printable(word.substr(0, 60)));
    }
    const std::string job = unquote_word(word.substr(0, equals));
    const std::string_view text = word.substr(equals + 1);
    const auto ms = parse_number(text);
    if (!ms) fail("the yardstick's {}: {}", printable(job), why_not_a_number(text));
    if (*ms <= 0)
      fail("the yardstick's {} is {}, but a time must be positive", printable(job), text);
    if (!yardstick.emplace(job, *ms).second) fail("the yardstick has {} twice", printable(job));
  }
  if (yardstick.empty()) fail("the yardstick has no job; remove the line, or save again");
  return yardstick;
}

std::string yardstick_comment(const Yardstick& yardstick) {
  std::string words;
  Yardstick rest = yardstick;
  const auto put = [&](const std::string& job, double ms) {
    // A results.json may hold any number, and the table must read back.
    if (ms > 0) words += fmt::format(" {}={}", quote_word(job), format_number(ms));
  };
  for (const char* const job : {"compute", "memory", "faults", "spawn"}) {
    if (const auto entry = rest.extract(job)) put(entry.key(), entry.mapped());
  }
  for (const auto& [job, ms] : rest) put(job, ms);
  return words.empty() ? "" : "# yardstick:" + words + '\n';
}

bool follows_host_speed(const Figure& figure) {
  return figure.value && figure.metric.better != Better::exact && is_speed(figure.metric);
}

Yardstick faster_of(Yardstick first, const Yardstick& second) {
  for (const auto& [job, ms] : second) {
    double& least = first.try_emplace(job, ms).first->second;
    least = std::min(least, ms);
  }
  return first;
}

}  // namespace benchgate::baseline
