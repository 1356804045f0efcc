#pragma once

#include <bit>
#include <compare>
#include <cstdint>
#include <vector>

#include "engine/chips.h"

namespace trails {

/// Orders paths, best first: by score, then by the distance left, then by length.
struct PathRank {
  int loss = 0;
  int distanceLeft = 0;
  int steps = 0;
  auto operator<=>(const PathRank&) const = default;
};

/// Every path worth taking from one square, best first, with an index that finds the first one
/// that a bag of chips pays for without looking at the others.
class CostTable {
 public:
  struct Entry {
    ChipSet cost;
    /// The score at the path's end, less the value of the chips held at its start.
    int worth = 0;
    int distanceLeft = 0;
    std::vector<Square> path;

    PathRank rank() const { return {-worth, distanceLeft, cost.total()}; }
  };

  CostTable() = default;
  /// One entry must be the empty path, which every bag pays for.
  explicit CostTable(std::vector<Entry> entries);

  bool empty() const { return stride_ == 0; }
  const Entry& best(const ChipSet& chips) const { return entries_[firstPaid(chips)]; }
  /// The same entry's worth, from a list that stays in the cache.
  int bestWorth(const ChipSet& chips) const { return worths_[firstPaid(chips)]; }
  /// The entries that end on the goal.
  const std::vector<Entry>& toGoal() const { return toGoal_; }

 private:
  std::size_t firstPaid(const ChipSet& chips) const {
    const ChipSet at = common(chips, most_) + offsets_;
    const std::uint64_t* masks = masks_.data();
    for (std::size_t first = 0;; first += 64, masks += stride_) {
      const auto four = [&](std::size_t color) {
        return masks[at[kColors[color]]] & masks[at[kColors[color + 1]]] &
               masks[at[kColors[color + 2]]] & masks[at[kColors[color + 3]]];
      };
      const std::uint64_t paid = manyColors_ ? four(0) & four(4) : four(0);
      if (paid != 0) return first + static_cast<std::size_t>(std::countr_zero(paid));
    }
  }

  ChipSet most_;     ///< The most of each colour that any entry costs.
  ChipSet offsets_;  ///< Where each colour's masks begin: one for each count from 0 to the most.
  std::vector<std::uint64_t> masks_;  ///< `stride_` for each 64 entries. A bit says "pays for it".
  std::size_t stride_ = 0;
  bool manyColors_ = false;
  std::vector<int> worths_;
  std::vector<Entry> entries_;
  std::vector<Entry> toGoal_;
};

}  // namespace trails
