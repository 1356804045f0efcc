#pragma once

#include <optional>
#include <string_view>
#include <variant>

#include "engine/state.h"

namespace trails {

struct Pass {
  bool operator==(const Pass&) const = default;
};
struct Propose {
  Offer offer;
  bool operator==(const Propose&) const = default;
};
struct Respond {
  bool accept = false;
  bool operator==(const Respond&) const = default;
};
struct Transfer {
  ChipSet send;
  bool operator==(const Transfer&) const = default;
};
struct Move {
  std::optional<Square> to;  ///< Empty to stay.
  bool operator==(const Move&) const = default;
};
using Action = std::variant<Pass, Propose, Respond, Transfer, Move>;

/// Why the rules do not allow an action.
enum class Refusal : std::uint8_t {
  GameOver,
  NotAwaited,
  WrongPhase,
  EmptyOffer,
  LacksChips,
  PartnerLacksChips,
  NotANeighbour,
  NotTowardGoal,
  CannotPayForStep,
};
std::string_view describe(Refusal refusal);

/// What a seat does after a time-out or a forfeit: pass, reject, send nothing, or stay.
Action defaultAction(Phase phase);

}  // namespace trails
