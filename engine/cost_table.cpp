#include "engine/cost_table.h"

#include <algorithm>

namespace trails {

CostTable::CostTable(std::vector<Entry> entries) : entries_(std::move(entries)) {
  std::stable_sort(entries_.begin(), entries_.end(),
                   [](const Entry& a, const Entry& b) { return a.rank() < b.rank(); });
  for (const Entry& entry : entries_) {
    worths_.push_back(entry.worth);
    most_ += entry.cost - most_;
    if (entry.distanceLeft == 0) toGoal_.push_back(entry);
  }
  for (const Color color : kColors) {
    offsets_.set(color, static_cast<int>(stride_));
    stride_ += static_cast<std::size_t>(most_[color]) + 1;
    if (color >= kColors[4] && most_[color] > 0) manyColors_ = true;
  }
  masks_.resize(stride_ * ((entries_.size() + 63) / 64));
  for (std::size_t i = 0; i < entries_.size(); ++i)
    for (const Color color : kColors)
      for (int held = entries_[i].cost[color]; held <= most_[color]; ++held)
        masks_[i / 64 * stride_ + static_cast<std::size_t>(offsets_[color] + held)] |= 1ULL
                                                                                       << (i % 64);
}

std::size_t CostTable::firstPaidOfAll(ChipSet at) const {
  const std::uint64_t* masks = masks_.data();
  for (std::size_t first = 0;; first += 64, masks += stride_) {
    std::uint64_t paid = ~std::uint64_t{0};
    for (const Color color : kColors) paid &= masks[at[color]];
    if (paid != 0) return first + static_cast<std::size_t>(std::countr_zero(paid));
  }
}

}  // namespace trails
