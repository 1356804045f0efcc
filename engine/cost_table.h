#pragma once

#include <algorithm>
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

  bool empty() const { return entries_.empty(); }
  const Entry& best(const ChipSet& chips) const {
    const std::uint64_t* word = masks_.data();
    for (std::size_t first = 0;; first += 64, word += stride_) {
      std::uint64_t paid = ~std::uint64_t{0};
      for (const Lane& lane : lanes_)
        paid &=
            word[lane.offset + static_cast<std::size_t>(std::min(chips[lane.color], lane.most))];
      if (paid != 0) return entries_[first + static_cast<std::size_t>(std::countr_zero(paid))];
    }
  }
  /// The entries that end on the goal.
  const std::vector<Entry>& toGoal() const { return toGoal_; }

 private:
  /// A colour that some path costs. Its masks say, for 0 to `most` chips, which entries they cover.
  struct Lane {
    Color color{};
    int most = 0;
    std::size_t offset = 0;
  };

  std::vector<Entry> entries_;
  std::vector<Entry> toGoal_;
  SmallList<Lane, kMaxColors> lanes_;
  std::vector<std::uint64_t> masks_;  ///< `stride_` masks for each 64 entries.
  std::size_t stride_ = 0;
};

}  // namespace trails
