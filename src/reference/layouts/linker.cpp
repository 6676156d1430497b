#include "reference/layouts/linker.h"

#include <fmt/format.h>

#include <algorithm>
#include <random>

#include "measure/layouts.h"
#include "model/command.h"
#include "model/error.h"
#include "model/names.h"
#include "model/text.h"
#include "os/file.h"
#include "os/file_tree.h"
#include "os/linked_file.h"
#include "reference/tools/build_commands.h"

namespace benchgate::reference {
namespace {

// A layout is the build's own link, with padding before its objects and libraries.

/// Each piece of padding costs a run of the assembler, and spreads the program over more pages.
constexpr std::size_t most_pieces = 16;
constexpr std::uint64_t page_bytes = 4096;
constexpr std::uint64_t line_bytes = 64;

// Linkers group cold code, start-up code and hot code by these names. `main` is start-up code.
// The flag R keeps a section from --gc-sections.
constexpr std::string_view padded_sections[] = {R"(.text.unlikely.benchgate,"axR",%progbits)",
                                                R"(.text.startup.benchgate,"axR",%progbits)",
                                                R"(.text.hot.benchgate,"axR",%progbits)",
                                                R"(.text.benchgate,"axR",%progbits)",
                                                R"(.rodata.benchgate,"aR",%progbits)",
                                                R"(.data.benchgate,"awR",%progbits)",
                                                R"(.bss.benchgate,"awR",%nobits)"};

std::uint64_t draw_for(const std::string& key) { return std::mt19937_64(stable_hash(key))(); }

/// The layouts of a block step evenly through a cache line from one random start. Each draws its
/// own line of the page.
std::string padding_before(const std::string& input, long layout) {
  const long block = layout / measure::layouts_in_block;
  const auto step = static_cast<std::uint64_t>(layout) * line_bytes / measure::layouts_in_block;
  std::string text = ".section .note.GNU-stack,\"\",%progbits\n";
  for (const std::string_view section : padded_sections) {
    const std::uint64_t start = draw_for(fmt::format("{} {} block {}", input, section, block));
    const std::uint64_t line = draw_for(fmt::format("{} {} layout {}", input, section, layout));
    const std::uint64_t bytes =
        (1 + line % (page_bytes / line_bytes)) * line_bytes + (start + step) % line_bytes;
    text += fmt::format(".section {}\n.balign {}\n.skip {}\n", section, page_bytes, bytes);
  }
  return text;
}

bool is_input(const std::string& word, const std::string& before) {
  if (before == "-Xlinker" || before == "-o") return false;
  return word.starts_with('-') ? word.starts_with("-l")
                               : word.ends_with(".o") || word.ends_with(".a");
}

/// Adds the padding of this layout, as assembler files that it writes to `scratch`. What follows a
/// piece of padding starts at an offset in its page that depends only on the layout and on its own
/// name, so an object lies alike on both sides. The linker keeps every object's own alignment.
Command with_padding(Command link, long layout, const std::string& scratch) {
  std::vector<std::string>& words = link.words;
  std::vector<std::size_t> inputs;
  for (std::size_t at = 1; at < words.size(); ++at) {
    if (is_input(words[at], words[at - 1])) inputs.push_back(at);
  }
  if (inputs.size() > most_pieces) {
    // Chosen by name, so that both sides choose the same even if one has more. Libraries come
    // first, since they hold the most code, and each block chooses other objects.
    std::ranges::sort(inputs.begin() + 1, inputs.end(), {}, [&](std::size_t at) {
      return std::pair(words[at].ends_with(".o"),
                       stable_hash(fmt::format("{} {}", layout / measure::layouts_in_block,
                                               os::file_name(words[at]))));
    });
    inputs.resize(most_pieces);
  }
  std::ranges::sort(inputs, std::greater());
  for (const std::size_t at : inputs) {
    const std::string file = fmt::format("{}/before-{}.s", scratch, at);
    os::write_file(file, padding_before(os::file_name(words[at]), layout));
    words.insert(words.begin() + static_cast<std::ptrdiff_t>(at), file);
  }
  // The assembler has no use for the compiler's options, which clang would warn of.
  words.emplace_back("-Wno-unused-command-line-argument");
  return link;
}

}  // namespace

Linker::Linker(LayoutStore store, std::string scratch, Milliseconds allowance, Twins slots,
               measure::Executor& executor)
    : store_(std::move(store)),
      scratch_(std::move(scratch)),
      allowance_(allowance),
      slots_(std::move(slots)),
      executor_(executor) {}

void Linker::add(measure::Version side, const std::string& path, const Command& link,
                 const std::string& place) {
  // The output goes to a scratch folder first. Its place lies among links into the build, and a
  // linker's side files would be written through them.
  const std::string output =
      fmt::format("{}/link-{}/{}", scratch_, files_.size(), os::file_name(path));
  os::make_folders(os::parent_folder(output));
  files_.push_back({side, path, writing_to(link, output), output, place});
  // Debug information is most of a large program's size and link time. The newer kind of search
  // path yields to LD_LIBRARY_PATH, by which a view gives its libraries.
  files_.back().link.words.emplace_back("-Wl,--strip-debug,--enable-new-dtags");
}

/// The candidate's bytes with the reference's slot name. The names are equally long, so nothing in
/// a linked file moves.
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
    // Copying first gives the twin the right permissions.
    os::mirror_file(file.place, file.twins_place);
    os::write_file(file.twins_place, as_references(os::try_read(file.place).value_or("")));
  }
  selected_ = layouts;
}

}  // namespace benchgate::reference
