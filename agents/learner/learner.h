#pragma once

#include <string>
#include <vector>

#include "agents/registry.h"
#include "learned/policy.h"
#include "learned/training.h"

namespace trails::learner {

/// A partner to train against.
struct Member {
  std::string name;
  AgentFactory make;
  /// Its part in what is learned, and in the games that are played. A slow partner can count for
  /// more than it plays.
  double weight = 1;
  double games = weight;
};

struct Curriculum {
  std::vector<Member> league;
  /// Each game draws a board, a seat and a first proposer.
  std::vector<ScenarioPtr> boards;
  std::size_t games = 0;
  std::uint64_t seed = 0;
  /// How much the policy explores and changes at first: 1 for one that knows nothing yet.
  double vigour = 1;
  TrainingProgress progress;
};

/// Improves the policy by playing the league. The result depends on the seed, and not on the number
/// of threads. Throws Error if a member forfeits most of its games.
Policy learn(Policy policy, const Curriculum& curriculum);

}  // namespace trails::learner
