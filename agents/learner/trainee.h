#pragma once

#include <memory>
#include <vector>

#include "agents/agent.h"
#include "agents/planner/position.h"

namespace trails::learner {

/// A position, and what the player went on to gain from it, in the position's units.
struct ValueExample {
  planner::PositionInputs inputs;
  float gain = 0;
};

/// A deal, and what the partner did about it.
struct DealExample {
  planner::DealInputs inputs;
  planner::Deliveries ways;
  std::optional<bool> accepted;
  std::optional<std::size_t> delivered;  ///< One of `ways`.
};

/// What one game has to teach.
struct Experience {
  std::vector<ValueExample> values;
  std::vector<DealExample> deals;
};

/// How far a trainee strays from its best choice.
struct Exploration {
  double temperature = 0;  ///< In a position's units.
  double whim = 0;         ///< The chance of a choice that pays no heed to values.
};

/// Plays one game by the policy, and has filled `experience` by its end. Both must outlive it.
std::unique_ptr<Agent> makeTrainee(const Policy& policy, const Exploration& exploration,
                                   Experience& experience);

}  // namespace trails::learner
