#include "replay/trace.h"

#include <gmock/gmock.h>

#include "expect_error.h"
#include "replay/player.h"

namespace benchgate::replay {
namespace {

/// A call whose arguments begin on line 4.
Trace call_with(const std::string& arguments) {
  return parse_trace("type: call\nfunction: m.f\nargs:\n" + arguments, "t.yaml");
}

std::string first_argument(const std::string& arguments) {
  return Value(call_with(arguments).events[0].from[0].literal).show();
}

std::string buffer_with(const std::string& keys) {
  return "- {type: hal.buffer_view, shape: [2, 2], element_type: i16, " + keys + "}";
}

TEST(Trace, ReadsEachFormOfValue) {
  EXPECT_EQ(first_argument("- {i64: -5, type: value}"), "i64=-5");
  EXPECT_EQ(first_argument("- type: null"), "null");
  EXPECT_EQ(first_argument("- !hal.buffer_view 2xf64=1.5,2"), "2xf64=1.5 2");
  for (const char* const contents :
       {"contents: 1 2 3 -4", "contents: [[1, 2], [3, -4]]", "contents: !!binary AQACAAMA /P8="}) {
    EXPECT_EQ(first_argument(buffer_with(contents)), "2x2xi16=1 2 3 -4") << contents;
  }
}

TEST(Trace, GeneratesTheSameNumbersFromTheSameSeed) {
  // std::minstd_rand(1) gives 48271, 182605794, 1291394886, 1914720637; each modulo 9, less 4.
  EXPECT_EQ(first_argument(buffer_with("contents: !random 1")), "2x2xi16=0 2 2 0");
  EXPECT_EQ(
      first_argument(buffer_with("contents_generator: !tag:iree:fully_specified_pseudorandom 1")),
      "2x2xi16=0 2 2 0");
  EXPECT_NE(first_argument(buffer_with("contents: !random 2")), "2x2xi16=0 2 2 0");
}

TEST(Trace, FollowsAliasesAndPassesOverEmptyDocuments) {
  const Trace trace = call_with("- &a !hal.buffer_view 1xi8=3\n- *a\n---\n# nothing\n---\n");
  ASSERT_EQ(trace.events.size(), 1);
  EXPECT_EQ(Value(trace.events[0].from.at(1).literal).show(), "1xi8=3");
}

TEST(Trace, NamesTheLineOfEachFault) {
  const auto parse = [](const char* text) { return parse_trace(text, "t.yaml"); };
  EXPECT_ERROR(parse("type: context_load\n---\n\ntype: jump"), "t.yaml:4: unknown event 'jump'");
  EXPECT_ERROR(parse("type: call\nfunction: m.f\nresult: []"), "t.yaml:3: unknown key 'result'");
  EXPECT_ERROR(parse("type: call\nfunction: f"), "t.yaml:2: 'f' needs its module");
  EXPECT_ERROR(parse("\n- a"), "t.yaml:2: expected a mapping with the key 'type'");
  EXPECT_ERROR(parse("type: call\ntype: call"), "t.yaml:2: the key 'type' stands twice");
  EXPECT_ERROR(parse("type: call\nargs:\n\t- x"), "indent with spaces, not tabs");
  EXPECT_ERROR(parse("type: call\n\nx: \x01"), "t.yaml:3: this is not YAML");
  EXPECT_ERROR(parse("type: call\n<<<<<<< HEAD\n"), "t.yaml:2: this is a merge-conflict marker");
  EXPECT_ERROR(parse("type: assign\nfrom: [{type: null}]\nto: []"), "but 'to' has 0");
  EXPECT_ERROR(parse("type: context_load"), "t.yaml: the trace has no call");
  EXPECT_ERROR(call_with("- type: null\n- !hal.buffer_view 4xf32=1 2"), "t.yaml:5: 4xf32 holds 4");
  EXPECT_ERROR(call_with("- !output.push"), "t.yaml:4: !output.push can't stand here");
  EXPECT_ERROR(call_with("- !input.get"), "t.yaml:4: !input.get needs the slot's number");
  EXPECT_ERROR(call_with("- type: vm.list"), "t.yaml:4: unknown value type 'vm.list'");
  EXPECT_ERROR(call_with("- {type: value, i8: 300}"), "t.yaml:4: '300' is not a number that fits");
  EXPECT_ERROR(call_with(buffer_with("\n  contents: !!binary AQA=")),
               "t.yaml:5: 2x2xi16 holds 8 bytes, but the contents have 2");
  EXPECT_ERROR(call_with(buffer_with("contents: !!binary A*")), "which is not base64");
}

TEST(Trace, RefusesWhatIsPastALimit) {
  EXPECT_ERROR(call_with("  " + std::string(100'000, '[')), "over the limit of 64 levels");
  EXPECT_ERROR(call_with("- &a [*a]"), "the alias *a has no anchor");
  EXPECT_ERROR(call_with("- !blackboard.get 100000"), "the slot is over the limit");
  std::string doubling = "- &a0 x\n";
  for (int i = 1; i < 60; ++i) doubling += fmt::format("- &a{0} [*a{1}, *a{1}]\n", i, i - 1);
  EXPECT_ERROR(call_with(doubling), "the aliases expand to over the limit");
  std::string buffers;
  for (int i = 0; i < 9; ++i) buffers += "- !hal.buffer_view 1073741824xi8\n";
  EXPECT_ERROR(call_with(buffers), "t.yaml:12: the trace's buffers are over the limit of 8 GiB");
}

/// Plays these assignments, each on a line of its own, and gives the outputs.
std::string outputs_of(const std::vector<std::string>& assignments) {
  std::string text;
  for (const std::string& sides : assignments) text += "--- {type: assign, " + sides + "}\n";
  const Trace trace = parse_trace(text + "--- {type: call, function: m.f}", "t.yaml");
  const Options settings{.inputs = {parse_input("i32=10"), parse_input("i32=11")}};
  Player player(trace, settings);
  for (std::size_t i = 0; i < assignments.size(); ++i) player.play(i);
  std::string shown;
  for (const SharedValue& value : player.slots().outputs())
    shown += value ? value->show() + ' ' : "- ";
  return shown;
}

TEST(Slots, GetKeepsAValueWhileTakeAndPopRemoveIt) {
  EXPECT_EQ(
      outputs_of({"from: [!input.get 0, !input.pop ], to: [!blackboard.set 3, !output.set 1]",
                  "from: [!blackboard.take 3, !input.pop ], to: [!output.push , !output.push ]"}),
      "- i32=11 i32=10 i32=10 ");
  const std::string take = "from: [!input.take 0], to: [!output.push ]";
  EXPECT_ERROR(outputs_of({take, take}), "t.yaml:2: input 0 is empty: it was never set, or was");
  EXPECT_ERROR(outputs_of({"from: [!input.get 2], to: [!output.push ]"}),
               "give it with TRACE_INPUT");
}

TEST(Slots, AnAssignmentToALiteralIsACheck) {
  EXPECT_ERROR(outputs_of({"from: [!input.get 1], to: [{type: value, i32: 10}]"}),
               "t.yaml:1: result 0 of the assignment is wrong: it is 11, not 10");
}

}  // namespace
}  // namespace benchgate::replay
