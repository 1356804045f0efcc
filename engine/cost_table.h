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
  /// On boards like the study's, four colours and the first 64 entries settle it.
  std::size_t firstPaid(const ChipSet& chips) const {
    const ChipSet at = common(chips, most_) + offsets_;
    const std::uint64_t* masks = masks_.data();
    const std::uint64_t paid =
        masks[at[Color{0}]] & masks[at[Color{1}]] & masks[at[Color{2}]] & masks[at[Color{3}]];
    if (paid == 0 || manyColors_) [[unlikely]]
      return firstPaidOfAll(at);
    return static_cast<std::size_t>(std::countr_zero(paid));
  }
  std::size_t firstPaidOfAll(ChipSet at) const;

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
