#pragma once

#include "engine/action.h"
#include "engine/event.h"

namespace trails {

/// What an action led to. A sealed transfer or move gives no event until both seats have chosen.
struct Outcome {
  std::optional<Refusal> refusal;
  SmallList<GameEvent, 2> events;
};

/// The state between the two events of one outcome: after a binding agreement and before its
/// transfer, or after the last move.
State between(const State& before, const State& after);

/// The protocol as a state machine: a small copyable value with no I/O, clock or random source.
class Game {
 public:
  /// The scenario must outlive the game.
  explicit Game(const Scenario& scenario);
  /// Continues from what both seats can see, with nothing sealed. Search starts here.
  explicit Game(const State& state) : state_(state) {}

  const State& state() const { return state_; }
  View view(Seat seat) const { return {seat, state_}; }
  bool over() const { return state_.phase == Phase::Over; }
  bool awaits(Seat seat) const;

  /// Why `apply` would refuse the action, if it would.
  std::optional<Refusal> check(Seat seat, const Action& action) const;
  /// A refused action changes nothing. `defaulted` marks one that the seat did not choose.
  Outcome apply(Seat seat, const Action& action, bool defaulted = false);
  /// Ends a game that is not over because a person has left. Sealed choices are dropped.
  Ended abort();

  bool operator==(const Game&) const = default;

 private:
  /// Choices of the transfer or movement phase that wait for the other seat's.
  struct Sealed {
    PerSeat<ChipSet> sent;
    PerSeat<std::optional<Square>> to;
    PerSeat<bool> chosen;
    PerSeat<bool> defaulted;
    bool operator==(const Sealed&) const = default;
  };

  bool seal(Seat seat, bool defaulted);
  void endProposal(Seat proposer, Outcome& outcome);
  void endNegotiation(Outcome& outcome);
  void exchange(Outcome& outcome);
  void step(Outcome& outcome);
  Ended end(EndReason reason);

  State state_;
  Sealed sealed_;
};

}  // namespace trails
