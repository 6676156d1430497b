#include "measure/counts.h"

#include "measure/invocation.h"
#include "measure/sources.h"
#include "os/file.h"

namespace benchgate::measure {

namespace {

Figure count_figure(const Source& source, Executor& executor) {
  Figure figure = blank_figures(source)[0];
  try {
    const scan::Count count = take_count(source, executor);
    figure.value = static_cast<double>(count.value);
    figure.details = count.places;
  } catch (const RunFailed& failure) {
    if (!source.optional) throw;
    figure.note = std::string("OPTIONAL, and absent: ") + failure.what();
  } catch (const scan::UnreadableOutput& fault) {
    if (!source.optional) throw;
    figure.note = std::string("OPTIONAL, and absent: ") + fault.what();
  }
  return figure;
}

}  // namespace

scan::Count take_count(const Source& source, Executor& executor) {
  const auto& counted = std::get<Counted>(source.kind);
  const bool from_file = !counted.file.empty();
  scan::Counter counter(counted.rule,
                        from_file ? counted.file : os::file_name(source.command.words[0]));
  const auto sink = [&](scan::Stream stream) -> os::ChunkSink {
    return [&counter, stream](std::string_view chunk) { counter.feed(stream, chunk); };
  };
  const os::StaleFile stale(source.command.empty() ? "" : counted.file);
  if (!source.command.empty()) {
    Command command = source.command;
    const std::vector<std::string> plain = scan::colourless_environment();
    command.environment.insert(command.environment.begin(), plain.begin(), plain.end());
    os::RunOptions options;
    if (!from_file) options = {sink(scan::Stream::output), sink(scan::Stream::errors)};
    Invocation(source, command, source.sampling.reps.value_or(1), options, executor).run();
  }
  if (from_file) os::stream_file(counted.file, sink(scan::Stream::output));
  return counter.finish();
}

Sampler count_sampler(const Source& source, Executor& executor, Pace /*pace*/) {
  return {[source, &executor] { return Reading{count_figure(source, executor)}; }, 1};
}

}  // namespace benchgate::measure
