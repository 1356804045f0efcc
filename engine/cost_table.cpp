#include "engine/cost_table.h"

namespace trails {

CostTable::CostTable(std::vector<Entry> entries) : entries_(std::move(entries)) {
  std::stable_sort(entries_.begin(), entries_.end(),
                   [](const Entry& a, const Entry& b) { return a.rank() < b.rank(); });
  for (const Entry& entry : entries_)
    if (entry.distanceLeft == 0) toGoal_.push_back(entry);

  for (const Color color : kColors) {
    int most = 0;
    for (const Entry& entry : entries_) most = std::max(most, entry.cost[color]);
    if (most == 0) continue;
    lanes_.push({color, most, stride_});
    stride_ += static_cast<std::size_t>(most) + 1;
  }
  masks_.resize(stride_ * ((entries_.size() + 63) / 64));
  for (std::size_t i = 0; i < entries_.size(); ++i)
    for (const Lane& lane : lanes_)
      for (int held = entries_[i].cost[lane.color]; held <= lane.most; ++held)
        masks_[i / 64 * stride_ + lane.offset + static_cast<std::size_t>(held)] |= 1ULL << (i % 64);
}

}  // namespace trails
