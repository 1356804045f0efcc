#pragma once

#include <functional>

#include "coach/advisor.h"
#include "coach/train/metrics.h"

namespace trails::coach {

struct Trial {
  /// Agents, as in agents/registry.h. Each player meets each partner.
  std::vector<std::string> players;
  std::vector<std::string> partners;
  /// As for `boardNamed`. A generated one is new for each of the games.
  std::vector<std::string> scenarios;
  int games = 0;  ///< On each scenario, in each seat.
  /// Whether the player does what the coach would advise also where the coach keeps quiet.
  bool always = false;
  std::uint64_t seed = 0;
  /// Told how many pairs of games are done, of how many, by one thread at a time.
  std::function<void(std::size_t done, std::size_t total)> progress;
};

/// Plays each game twice on one seed: with the player on its own, and with it doing whatever the
/// coach advises. The tables give its gain by seat, role and partner, and how often the chances
/// that the coach quoted came true.
std::vector<ResultTable> runTrial(const CoachPtr& coach, const Trial& trial);

}  // namespace trails::coach
