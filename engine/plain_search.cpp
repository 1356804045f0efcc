#include "engine/plain_search.h"

#include <algorithm>
#include <bitset>

namespace trails {
namespace {

using Visited = std::bitset<static_cast<std::size_t>(kMaxBoardSide) * kMaxBoardSide>;

struct Walker {
  const Setup& setup;
  Square goal;
  Visited visited;

  template <class Visit>
  void forEachStep(Square from, Visit visit) {
    visited.set(setup.board.index(from));
    for (const Square to : {Square{from.x + 1, from.y}, Square{from.x - 1, from.y},
                            Square{from.x, from.y + 1}, Square{from.x, from.y - 1}})
      if (setup.board.contains(to) && !visited[setup.board.index(to)] &&
          (setup.rules.movement == Movement::Any || distance(to, goal) < distance(from, goal)))
        visit(to, ChipSet(setup.board.at(to), 1));
    visited.reset(setup.board.index(from));
  }

  int score(Square from, const ChipSet& chips) {
    int best = setup.rules.score(chips.total(), distance(from, goal));
    if (from == goal) return best;
    forEachStep(from, [&](Square to, const ChipSet& toll) {
      if (chips.contains(toll)) best = std::max(best, score(to, chips - toll));
    });
    return best;
  }

  int missing(Square from, const ChipSet& chips) {
    if (from == goal) return 0;
    int fewest = static_cast<int>(visited.size());
    forEachStep(from, [&](Square to, const ChipSet& toll) {
      fewest = std::min(fewest, (toll - chips).total() + missing(to, chips - toll));
    });
    return fewest;
  }
};

}  // namespace

int scorePlainly(const Setup& setup, Square from, Square goal, const ChipSet& chips) {
  return Walker{setup, goal, {}}.score(from, chips);
}

int missingPlainly(const Setup& setup, Square from, Square goal, const ChipSet& chips) {
  return Walker{setup, goal, {}}.missing(from, chips);
}

}  // namespace trails
