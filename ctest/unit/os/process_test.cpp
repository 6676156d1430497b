#include "os/process.h"

#include <csignal>

#include "expect_error.h"

namespace benchgate::os {
namespace {

Command shell(const std::string& script, double timeout_ms = 60'000) {
  return {.words = {"sh", "-c", script}, .timeout = Milliseconds(timeout_ms)};
}

bool process_is_alive(int id) { return ::kill(id, 0) == 0; }

/// Runs a script that prints the id of a process that it leaves behind.
bool leaves_a_survivor(const Command& command, Outcome::End expected_end) {
  std::string id;
  const Outcome outcome = run(command, {[&](std::string_view chunk) { id += chunk; }});
  EXPECT_EQ(outcome.end, expected_end);
  return process_is_alive(std::stoi(id));
}

TEST(Process, LeavesNoDescendantAfterATimeOut) {
  EXPECT_FALSE(
      leaves_a_survivor(shell("sleep 600 & echo $!; wait", 1500), Outcome::End::timed_out));
}

TEST(Process, LeavesNoDescendantThatLeftItsGroup) {
  EXPECT_FALSE(leaves_a_survivor(shell("(setsid sh -c 'echo $$; exec sleep 600' &) | head -1"),
                                 Outcome::End::exited));
}

TEST(Process, EndsItsChildrenWhenInterrupted) {
  std::string id;
  EXPECT_THROW(run(shell("sleep 600 & echo $!; wait"), {[&](std::string_view chunk) {
                     id += chunk;
                     std::raise(SIGTERM);
                   }}),
               Interrupted);
  EXPECT_FALSE(process_is_alive(std::stoi(id)));
}

TEST(Process, DoesNotBlockOnOutputBeforeInput) {
  Command command = shell("head -c 10000000 /dev/zero >&2; wc -c");
  command.input = std::string(3'000'000, 'x');
  EXPECT_EQ(output_of(command), "3000000\n");
  EXPECT_LE(run(command).stderr_tail.size(), 2000);
}

TEST(Process, ReadsTheFileAndThenTheText) {
  const TemporaryFolder folder;
  write_file(folder.path() + "/program", "code\n");
  EXPECT_EQ(output_of({.words = {"cat"}, .input_file = folder.path() + "/program", .input = "c 5"}),
            "code\nc 5");
}

TEST(Process, TakesTheLastOfTwoSettings) {
  Command command = shell("echo $A$HOME");
  command.environment = {"A=1", "HOME=/h", "A=2"};
  EXPECT_EQ(output_of(command), "2/h\n");
}

TEST(Process, SaysHowItFailed) {
  EXPECT_ERROR(output_of(shell("echo why >&2; kill -SEGV $$")), "signal 11");
  EXPECT_ERROR(output_of(shell("echo why >&2; exit 4")), "status 4\nits last words:\nwhy");
  EXPECT_ERROR(output_of({{"no-such-program"}}), "was not found");
  EXPECT_ERROR(output_of({{"/etc/passwd"}}), "Permission denied");
  EXPECT_ERROR(output_of({{"true"}, {}, "/no/such/folder"}), "no working directory");
}

TEST(Process, TellsWaitingFromWorking) {
  const Activity asleep = run(shell("sleep 0.5"), {.watch_activity = true}).activity;
  EXPECT_GT(asleep.idle * 2, asleep.samples);
  const std::string loop = "i=0; while [ $i -lt 100000 ]; do i=$((i+1)); done";
  const Activity busy = run(shell(loop), {.watch_activity = true}).activity;
  EXPECT_LT(busy.idle * 4, busy.samples);
  const Activity two =
      run(shell(loop + " & " + loop + "; wait"), {.watch_activity = true}).activity;
  EXPECT_GT(two.parallel * 5, two.samples);
}

TEST(Process, TwoOnOneCoreSeeTheSameOneAndWeGetOursBack) {
  const Command cores = shell("grep Cpus_allowed_list /proc/self/status");
  const std::string before = output_of(cores);
  std::array<std::string, 2> seen;
  run_together({Job{cores, {[&](std::string_view chunk) { seen[0] += chunk; }}},
                Job{cores, {[&](std::string_view chunk) { seen[1] += chunk; }}}},
               Sharing::one_core);
  EXPECT_EQ(seen[0], seen[1]);
  EXPECT_THAT(seen[0], testing::ContainsRegex(":\t[0-9]+\n"));
  EXPECT_EQ(output_of(cores), before);
}

TEST(Process, TimeSpentRunnableOnASharedCoreIsNoWaiting) {
  const Job loop = {shell("i=0; while [ $i -lt 100000 ]; do i=$((i+1)); done"),
                    {.watch_activity = true}};
  for (const Outcome& run : run_together({loop, loop}, Sharing::one_core)) {
    EXPECT_GT(run.wall, run.cpu);
    EXPECT_LT(run.activity.waiting, run.cpu / 4);
  }
  const Job nap = {shell("sleep 0.5"), {.watch_activity = true}};
  EXPECT_GT(run_together({nap, loop}, Sharing::one_core)[0].activity.waiting.count(), 50);
}

TEST(Process, TwoInTurnsBothRunToTheirEnds) {
  const auto outcomes = run_together(
      {Job{shell("sleep 0.05; exit 3")}, Job{shell("sleep 600", 300)}}, Sharing::turns);
  EXPECT_EQ(outcomes[0].code, 3);
  EXPECT_EQ(outcomes[1].end, Outcome::End::timed_out);
}

}  // namespace
}  // namespace benchgate::os
