#pragma once

#include <vector>

#include "agents/planner/position.h"
#include "engine/random.h"

namespace trails::planner {

/// The actions that the planner chooses among. The first is the one to take unless another is
/// clearly better. Of more offers than `mostOffers`, that many are drawn.
std::vector<Action> menuAt(const Position& position, bool honest, std::size_t mostOffers, Rng& rng);

/// What it may send for a promise. The first keeps it.
SmallList<ChipSet, 3> transfersFor(const Position& position, const ChipSet& promise, bool honest);

}  // namespace trails::planner
