// Links a set of files in one layout after another, within an allowance of time.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "judge/loop.h"
#include "measure/sampler.h"
#include "reference/layouts/layout_store.h"
#include "reference/tools/paths.h"

namespace benchgate::reference {

class Linker {
 public:
  /// A program or a shared library that a build links.
  struct File {
    measure::Version side;
    std::string path;
    Command link;
    std::string output;
    /// Where its layouts are to be.
    std::string place;
    Milliseconds link_time{0};
    /// The reference's identical file, if there is one, and its place.
    std::string twin;
    std::string twins_place;
  };

  /// `slots` is the candidate's slot and the reference's. Both are empty without slots.
  Linker(LayoutStore store, std::string scratch, Milliseconds allowance, Twins slots,
         measure::Executor& executor);

  void add(measure::Version side, const std::string& path, const Command& link,
           const std::string& place);
  /// If the candidate has the same file as this one of the reference's, one link serves both.
  bool add_as_twin(const std::string& path, const std::string& place);
  [[nodiscard]] const std::vector<File>& files() const { return files_; }

  /// A link with no padding must give the build's own file. It doesn't where a later step, such as
  /// BOLT, changes the program, and layouts would then judge another one. That is an Error.
  void try_each_link();
  /// Whether the first so many layouts are kept or can be linked.
  [[nodiscard]] bool has_time_for(long layouts) const;
  /// Puts its side's layout of each file in its place, or throws OutOfTrials.
  void select(const measure::BothSides<long>& layouts);

 private:
  struct Link {
    File* file;
    Command command;
    os::Outcome outcome;

    [[nodiscard]] std::string fault() const;
  };

  [[nodiscard]] std::string as_references(const std::string& bytes) const;
  void run_links(std::vector<Link>& links);
  template <typename Wanted>
  [[nodiscard]] Milliseconds time_to_link(Wanted wanted) const;
  [[nodiscard]] bool can_spend(Milliseconds time) const;
  [[nodiscard]] judge::OutOfTrials too_few_layouts() const;

  LayoutStore store_;
  std::string scratch_;
  Milliseconds allowance_;
  Twins slots_;
  measure::Executor& executor_;
  std::vector<File> files_;
  std::optional<measure::BothSides<long>> selected_;
  Milliseconds spent_{0};
};

}  // namespace benchgate::reference
