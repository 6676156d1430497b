#include "report/exports.h"

#include <gmock/gmock.h>

#include "formats/json.h"

namespace benchgate::report {
namespace {

std::vector<std::string> custom_names(const Results& results, std::optional<Better> direction) {
  const std::string text = format_custom_json(results, direction);
  const formats::JsonSource source = {text, "export"};
  const formats::JsonValue list = formats::parse_json(source);
  std::vector<std::string> names;
  for (const auto& entry : list.elements()) names.push_back(entry.at("name").string());
  return names;
}

TEST(CustomJsonExport, HoldsOneDirection) {
  using testing::ElementsAre;
  Results results = {
      .figures = {{{.row = "a", .metric = {"rate", "B/s", Better::higher}, .value = 1}},
                  {{.row = "a", .metric = {"checks", "", Better::exact}, .value = 1}}}};
  EXPECT_THAT(custom_names(results, {}), ElementsAre("a/rate", "a/checks"));
  EXPECT_THAT(custom_json_warnings(results), ElementsAre());

  results.figures.push_back({{.row = "a", .metric = {"time_ms", "ms"}, .value = 1}});
  EXPECT_THAT(custom_names(results, {}), ElementsAre("a/checks", "a/time_ms"));
  EXPECT_THAT(custom_json_warnings(results), ElementsAre(testing::HasSubstr("lacks 1 figure ")));
  EXPECT_THAT(custom_names(results, Better::lower), ElementsAre("a/time_ms"));
  EXPECT_THAT(custom_names(results, Better::higher), ElementsAre("a/rate"));
}

}  // namespace
}  // namespace benchgate::report
