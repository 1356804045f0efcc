#include "engine/paths.h"

#include <algorithm>
#include <limits>

#include "engine/path_search.h"

namespace trails {

Paths::Paths(Board board, Square goal, const Rules& rules)
    : board_(std::move(board)), goal_(goal), rules_(rules) {
  const Terrain terrain{board_, goal_, rules_};
  tables_ = tabulate(terrain);
  if (std::ranges::any_of(tables_, &CostTable::empty))
    search_ = std::make_shared<const PathSearch>(terrain);
}

int Paths::searchedScore(Square from, const ChipSet& chips) const {
  return settle(from, chips).score;
}

bool Paths::independent(Square from, const ChipSet& chips) const {
  if (!tabulated(from)) return missing(from, chips).empty();
  return std::ranges::any_of(tables_[board_.index(from)].toGoal(),
                             [&](const CostTable::Entry& way) { return chips.contains(way.cost); });
}

Need Paths::need(Square from, const ChipSet& chips, const ChipSet& supply) const {
  if (!tabulated(from)) {
    const Route route = routes(from, chips, 1).front();
    return {route.cost, route.missing};
  }
  constexpr int kLongerThanAnyPath = kMaxBoardSide * kMaxBoardSide;
  Need least;
  int fewest = std::numeric_limits<int>::max();
  for (const CostTable::Entry& way : tables_[board_.index(from)].toGoal()) {
    const ChipSet lacking = way.cost - chips;
    const int count = lacking.total() + (supply.contains(lacking) ? 0 : kLongerThanAnyPath);
    if (count >= fewest) continue;
    least = {way.cost, lacking};
    fewest = count;
    if (fewest == 0) break;
  }
  return least;
}

std::optional<Square> Paths::bestStep(Square from, const ChipSet& chips) const {
  const auto first = [](const Path& path) {
    return path.empty() ? std::nullopt : std::optional(path.front());
  };
  if (tabulated(from)) return first(tables_[board_.index(from)].best(chips).path);
  return first(settle(from, chips).path);
}

Steps Paths::steps(Square from, const ChipSet& chips) const {
  Steps paid;
  for (const Square to : Terrain{board_, goal_, rules_}.steps(from))
    if (chips[board_.at(to)] > 0) paid.push(to);
  return paid;
}

Settlement Paths::settle(Square from, const ChipSet& chips) const {
  const Terrain terrain{board_, goal_, rules_};
  Path path = tabulated(from) ? tables_[board_.index(from)].best(chips).path
                              : search_->best(terrain, from, chips);
  const Square end = path.empty() ? from : path.back();
  const ChipSet left = chips - terrain.cost(path);
  return {std::move(path), end, left, rules_.score(left.total(), distance(end, goal_))};
}

std::vector<Route> Paths::routes(Square from, const ChipSet& chips, std::size_t most) const {
  std::vector<Route> found;
  if (tabulated(from)) {
    for (const CostTable::Entry& way : tables_[board_.index(from)].toGoal())
      found.push_back({way.path, way.cost, way.cost - chips});
  } else {
    const Terrain terrain{board_, goal_, rules_};
    const Path path = search_->leastMissing(terrain, from, chips);
    found.push_back({path, terrain.cost(path), terrain.cost(path) - chips});
  }
  // The table lists shorter ways first, and the sort keeps that order among equals.
  std::stable_sort(found.begin(), found.end(), [](const Route& a, const Route& b) {
    return a.missing.total() < b.missing.total();
  });
  found.resize(std::min(most, found.size()));
  return found;
}

}  // namespace trails
