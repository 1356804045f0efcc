#pragma once

#include <optional>
#include <vector>

#include "coach/game/shadow.h"

namespace trails::coach {

/// An action, with the final score that the reasoner expects from it.
struct Option {
  Action action;
  double worth = 0;
};

/// One decision that the seat took itself.
struct PastDecision {
  std::size_t line = 0;  ///< In the transcript.
  int round = 0;
  Action taken;
  Offer onTable;                  ///< The offer that it answered, from the seat's side.
  std::optional<Action> advised;  ///< By advice that reached the screen.
  std::optional<double> worth;    ///< Of what was taken, if a reasoner can tell.
  /// What to hold it against: the best choice if that was clearly better, or else the plain
  /// opposite, such as passing in place of offering. Empty without `worth`.
  std::optional<Option> other;

  bool followed() const { return advised == taken; }
  /// How much more the other choice was worth.
  double loss() const { return worth && other ? other->worth - *worth : 0; }
};

/// The least difference in points that a review makes anything of.
int notablePoints(const Rules& rules);

/// In the order of play. `shadow` may be null, and must not have seen the game yet.
std::vector<PastDecision> decisionsIn(const Transcript& transcript, Shadow* shadow);

/// Those that were clearly worse than another, the costliest first, and each action once. Nobody
/// is blamed for having listened to the coach.
std::vector<PastDecision> costliest(std::vector<PastDecision> decisions, const Rules& rules);

}  // namespace trails::coach
