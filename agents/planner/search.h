#pragma once

#include <vector>

#include "agents/planner/rollout.h"
#include "agents/reasoner.h"

namespace trails::planner {

/// Every way to take the state's decision that is worth a look, best first.
///
/// Sequential halving shares out the budget: all ways are played out on a few samples, the worse
/// half is dropped, and so on. `posterior` is the belief that the samples' types are drawn from.
std::vector<Choice> search(const Rollout& rollout, const State& state,
                           const std::vector<double>& posterior, int budget, Rng rng);

}  // namespace trails::planner
