#include "reference/linker.h"

#include <algorithm>

#include "model/error.h"
#include "model/text.h"
#include "os/file_tree.h"
#include "os/linked_file.h"
#include "reference/build_commands.h"
#include "reference/padding.h"

namespace benchgate::reference {

Linker::Linker(LayoutStore store, std::string scratch, Milliseconds allowance, Twins slots,
               measure::Executor& executor)
    : store_(std::move(store)),
      scratch_(std::move(scratch)),
      allowance_(allowance),
      slots_(std::move(slots)),
      executor_(executor) {}

void Linker::add(measure::Version side, const std::string& path, const Command& link,
                 const std::string& place) {
  // Not straight into its place, where what a linker writes beside it would follow links.
  const std::string output =
      fmt::format("{}/link-{}/{}", scratch_, files_.size(), os::file_name(path));
  os::make_folders(os::parent_folder(output));
  files_.push_back({side, path, writing_to(link, output), output, place});
  // Debug information is most of a large program's size and link time. The newer kind of search
  // path yields to LD_LIBRARY_PATH, by which a view gives its libraries.
  files_.back().link.words.emplace_back("-Wl,--strip-debug,--enable-new-dtags");
}

/// The slots' names are equally long, so nothing in a linked file moves.
std::string Linker::as_references(const std::string& bytes) const {
  return replace_all(bytes, slots_.from.native(), slots_.to.native());
}

bool Linker::add_as_twin(const std::string& path, const std::string& place) {
  if (!lies_in(path, slots_.to)) return false;
  const auto same =
      std::ranges::find(files_, rebased(path, slots_.to, slots_.from).native(), &File::path);
  if (same == files_.end() || as_references(os::loaded_bytes(same->path)) != os::loaded_bytes(path))
    return false;
  same->twin = path;
  same->twins_place = place;
  return true;
}

void Linker::try_each_link() {
  std::vector<Link> links;
  for (File& file : files_) {
    const auto trial = store_.trial_of(file.path);
    if (trial && !trial->fault.empty()) throw Error(trial->fault);
    if (trial) file.link_time = trial->time;
    if (!trial) links.push_back({&file, file.link});
  }
  run_links(links);
  for (const Link& link : links) {
    LayoutStore::Trial trial = {link.file->link_time};
    const bool linked = link.outcome.succeeded();
    if (!linked && link.outcome.end != os::Outcome::End::timed_out) throw Error(link.fault());
    if (linked && !os::load_alike(link.file->path, link.file->place)) {
      trial.fault = fmt::format("{} is not what its link gives", link.file->path);
    }
    store_.record(link.file->path, trial);
    if (!trial.fault.empty()) throw Error(trial.fault);
  }
}

/// Two at a time, since nothing is timed meanwhile.
void Linker::run_links(std::vector<Link>& links) {
  for (std::size_t next = 0; next < links.size(); next += 2) {
    const Milliseconds start = executor_.now();
    const auto job = [&](std::size_t index) {
      links[index].command.timeout = std::max(allowance_ - spent_, Milliseconds(1));
      return os::Job{links[index].command};
    };
    if (next + 1 == links.size()) {
      links[next].outcome = executor_.run(job(next));
    } else {
      const auto both = executor_.run_together({job(next), job(next + 1)}, os::Sharing::any_cores);
      links[next].outcome = both[0];
      links[next + 1].outcome = both[1];
    }
    spent_ += executor_.now() - start;
    executor_.time.spent[linking] += executor_.now() - start;
    executor_.time.remind("linking layouts");
  }
  for (const Link& link : links) {
    link.file->link_time = link.outcome.wall;
    if (link.outcome.succeeded()) os::move_file(link.file->output, link.file->place);
  }
}

std::string Linker::Link::fault() const {
  return os::describe_failure({{command.words[0], "-o", file->path}}, outcome);
}

/// About how long it takes to link these files, two at a time.
template <typename Wanted>
Milliseconds Linker::time_to_link(Wanted wanted) const {
  Milliseconds longest{0};
  Milliseconds sum{0};
  for (const File& file : files_) {
    if (!wanted(file)) continue;
    longest = std::max(longest, file.link_time);
    sum += file.link_time;
  }
  return std::max(longest, sum / 2);
}

judge::OutOfTrials Linker::too_few_layouts() const {
  const Milliseconds each = time_to_link([](const File&) { return true; });
  return {{Why::too_few_layouts,
           {fmt::format("{:.1f}", each.count() / 1000),
            fmt::format("{:.0f}", allowance_.count() / 1000)}}};
}

bool Linker::can_spend(Milliseconds time) const {
  return time.count() == 0 || spent_ + time <= allowance_;
}

bool Linker::has_time_for(long layouts) const {
  Milliseconds time{0};
  for (long layout = 0; layout < layouts; ++layout) {
    time += time_to_link([&](const File& file) { return !store_.has(file.path, layout); });
  }
  return can_spend(time);
}

void Linker::select(const measure::BothSides<long>& layouts) {
  if (selected_ == layouts) return;
  selected_.reset();
  const auto is_missing = [&](const File& file) {
    return !store_.has(file.path, layouts[file.side]);
  };
  if (!can_spend(time_to_link(is_missing))) throw too_few_layouts();
  std::vector<Link> links;
  for (File& file : files_) {
    const long layout = layouts[file.side];
    if (store_.fetch(file.path, layout, file.place)) continue;
    links.push_back({&file, with_padding(file.link, layout, os::parent_folder(file.output))});
  }
  run_links(links);
  for (const Link& link : links) {
    if (link.outcome.end == os::Outcome::End::timed_out) throw too_few_layouts();
    if (!link.outcome.succeeded()) throw judge::OutOfTrials{{Why::link_failed, {link.fault()}}};
    store_.keep(link.file->path, layouts[link.file->side], link.file->place);
  }
  for (const File& file : files_) {
    if (file.twin.empty()) continue;
    // The copy gives it its mode.
    os::mirror_file(file.place, file.twins_place);
    os::write_file(file.twins_place, as_references(os::try_read(file.place).value_or("")));
  }
  selected_ = layouts;
}

}  // namespace benchgate::reference
