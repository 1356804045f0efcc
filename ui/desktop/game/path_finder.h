#pragma once

#include <future>
#include <optional>
#include <vector>

#include "engine/scenario.h"

namespace trails::desktop {

/// What a bag of chips is good for from one square.
struct Outlook {
  Square from;
  ChipSet chips;
  std::optional<Settlement> settlement;  ///< Empty if the search is past the engine's limit.
  std::vector<Route> routes;             ///< The best first. Each lacks as few chips as any does.
};

/// Keeps one player's latest outlook. On a large board it is searched for off the drawing thread.
class PathFinder {
 public:
  /// Null while the search runs: ask again in a later frame.
  const Outlook* find(const ScenarioPtr& scenario, Seat seat, Square from, const ChipSet& chips);

 private:
  std::optional<Outlook> known_;
  std::future<Outlook> search_;
};

}  // namespace trails::desktop
