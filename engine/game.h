#pragma once

#include "engine/action.h"
#include "engine/event.h"

namespace trails {

/// What an action led to. A sealed transfer or move gives no event until both seats have chosen.
struct Outcome {
  std::optional<Refusal> refusal;
  /// At most a response, and then a transfer, a move and an end that nobody is asked for.
  SmallList<GameEvent, 4> events;
};

/// The state once an event that the rules emitted has happened, and before the next. Other lines
/// change nothing. It also follows a view's state, where only the end line can tell that a hidden
/// goal was reached.
State stateAfter(const State& before, const Event& event);

/// The protocol as a state machine: a small copyable value with no I/O, clock or random source.
class Game {
 public:
  /// The scenario must outlive the game.
  explicit Game(const Scenario& scenario);
  /// Continues from a state, with nothing sealed. Search starts here.
  explicit Game(const State& state) : state_(state) {}

  const State& state() const { return state_; }
  View view(Seat seat) const { return viewOf(state_, seat); }
  bool over() const { return state_.phase == Phase::Over; }
  bool awaits(Seat seat) const;

  /// Why `apply` would refuse the action, if it would.
  std::optional<Refusal> check(Seat seat, const Action& action) const;
  /// A refused action changes nothing, and nor does one that throws SearchLimit. `defaulted` marks
  /// one that the seat did not choose.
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

  void perform(Seat seat, const Action& action, bool defaulted, Outcome& outcome);
  bool seal(Seat seat, bool defaulted);
  void carryOn(Outcome& outcome);
  void exchange(Outcome& outcome);
  void step(Outcome& outcome);

  State state_;
  Sealed sealed_;
};

}  // namespace trails
