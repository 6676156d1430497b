#pragma once

#include <bit>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <utility>
#include <vector>

namespace benchgate {

/// Positions in a caller's vector, by hash, in one flat array. A standard container allocates a
/// node for each key, which was a third of the time to judge 100,000 rows.
class HashIndex {
 public:
  void reserve(std::size_t count) {
    if (2 * count <= slots_.size()) return;
    for (const Slot& slot : std::exchange(slots_, std::vector<Slot>(std::bit_ceil(2 * count)))) {
      if (slot.position != vacant) place(slot);
    }
  }

  void add(std::size_t hash, std::size_t position) {
    reserve(++count_);
    place({static_cast<std::uint32_t>(hash), static_cast<std::uint32_t>(position)});
  }

  /// A position added with this hash for which `matches(position)` holds.
  template <typename Matches>
  std::optional<std::size_t> find(std::size_t hash, Matches matches) const {
    if (slots_.empty()) return std::nullopt;
    for (std::size_t at = wrap(hash); slots_[at].position != vacant; at = wrap(at + 1)) {
      const Slot& slot = slots_[at];
      if (slot.hash == static_cast<std::uint32_t>(hash) && matches(slot.position)) {
        return slot.position;
      }
    }
    return std::nullopt;
  }

 private:
  static constexpr std::uint32_t vacant = UINT32_MAX;

  struct Slot {
    std::uint32_t hash = 0;
    std::uint32_t position = vacant;
  };

  [[nodiscard]] std::size_t wrap(std::size_t at) const { return at & (slots_.size() - 1); }

  void place(Slot slot) {
    std::size_t at = wrap(slot.hash);
    while (slots_[at].position != vacant) at = wrap(at + 1);
    slots_[at] = slot;
  }

  std::vector<Slot> slots_;
  std::size_t count_ = 0;
};

}  // namespace benchgate
