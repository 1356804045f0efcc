#pragma once

#include "agents/learner/learner.h"

// Whom the planner's policies are trained against, and on which boards.

namespace trails::learner {

inline constexpr std::size_t kShippedGames = 180'000;

/// Boards of a design, from seeds that depend on `purpose` and that nobody would type.
std::vector<ScenarioPtr> generatedBoards(std::string_view design, std::size_t count,
                                         std::uint64_t seed, std::string_view purpose);

/// One of the two shipped policies, trained from nothing against the shipped people and programs.
Policy trainShippedPolicy(bool honest, std::size_t games, std::uint64_t seed,
                          const TrainingProgress& progress = {});

}  // namespace trails::learner
