#pragma once

#include <optional>
#include <string>
#include <variant>
#include <vector>

#include "engine/action.h"

namespace trails {

struct Passed {
  int round = 0;
  Seat seat = Seat::Zero;
  bool defaulted = false;
  bool operator==(const Passed&) const = default;
};
struct Offered {
  int round = 0;
  Seat seat = Seat::Zero;
  Offer offer;  ///< From `seat`'s side.
  bool defaulted = false;
  bool operator==(const Offered&) const = default;
};
struct Responded {
  int round = 0;
  Seat seat = Seat::Zero;
  bool accept = false;
  bool defaulted = false;
  bool operator==(const Responded&) const = default;
};
struct Transferred {
  int round = 0;
  PerSeat<ChipSet> sent;
  PerSeat<bool> defaulted;
  bool operator==(const Transferred&) const = default;
};
struct Moved {
  int round = 0;
  PerSeat<std::optional<Square>> to;
  PerSeat<bool> defaulted;
  bool operator==(const Moved&) const = default;
};
struct Ended {
  EndReason reason = EndReason::Goal;
  PerSeat<int> scores;
  std::optional<PerSeat<double>> payoffs;  ///< Only where the rules give the partner a weight.

  double payoff(Seat seat) const { return payoffs ? (*payoffs)[seat] : scores[seat]; }
  bool operator==(const Ended&) const = default;
};

struct Chat {
  int round = 0;
  Seat seat = Seat::Zero;
  std::string text;
  bool operator==(const Chat&) const = default;
};
/// What the coach told `seat`. The other seat never sees it.
struct Advice {
  int round = 0;
  Seat seat = Seat::Zero;
  std::string text;
  int id = 0;                        ///< Counts this seat's advice, from 1.
  std::string topic;                 ///< The kind of advice, in the coach's terms.
  std::vector<std::string> tactics;  ///< The tactics advised, if it is about wording.
  std::optional<Offer> offer;        ///< The offer advised, from `seat`'s side.
  std::optional<Square> square;      ///< The step advised.
  std::string reason;                ///< Why, as a key that is the same in every language.
  bool simulated = false;            ///< Its estimates come from a model of simulated people.
  bool operator==(const Advice&) const = default;
};
/// Whether `seat` followed a piece of advice, once that is known. As private as the advice.
struct Uptake {
  int round = 0;
  Seat seat = Seat::Zero;
  int advice = 0;  ///< An Advice::id.
  bool followed = false;
  bool shown = true;  ///< False if the advice never reached the screen, and so was not followed.
  bool operator==(const Uptake&) const = default;
};
/// What an agent keeps for the record alone, such as its reasoning. No seat is shown it.
struct Note {
  int round = 0;
  Seat seat = Seat::Zero;
  std::string json;  ///< One line.
  bool operator==(const Note&) const = default;
};
/// Other is also the cause of a fault that was recorded without one.
enum class FaultCause : std::uint8_t { Other, Exit, Signal, Timeout, BadAnswer, IllegalAction };
struct FaultDetail {
  FaultCause cause = FaultCause::Other;
  std::string errors;  ///< The last lines on an outside program's stderr.
  bool operator==(const FaultDetail&) const = default;
};
/// `seat` forfeits: it takes default actions from here on.
struct Fault {
  int round = 0;
  Seat seat = Seat::Zero;
  std::string text;
  FaultDetail detail;
  bool operator==(const Fault&) const = default;
};

/// What the rules emit.
using GameEvent = std::variant<Passed, Offered, Responded, Transferred, Moved, Ended>;
/// A line of a record: what the rules emit, and what is said around the game.
using Event = std::variant<Passed, Offered, Responded, Transferred, Moved, Ended, Chat, Advice,
                           Uptake, Note, Fault>;

inline bool isGameEvent(const Event& event) {
  return event.index() < std::variant_size_v<GameEvent>;
}

inline Event toEvent(const GameEvent& event) {
  return std::visit([](const auto& happened) -> Event { return happened; }, event);
}

/// A seat's part in an event.
struct TakenAction {
  Action action;
  bool asked = true;       ///< False for a binding transfer, and for a move in a game without any.
  bool defaulted = false;  ///< Taken for the seat, after a time-out or a forfeit.

  bool chosen() const { return asked && !defaulted; }
};
/// Empty if the event holds no action of the seat's.
std::optional<TakenAction> actionIn(const State& before, const Event& event, Seat seat);

/// Advice is for its own seat alone, and so is a fault, whose text could name the partner.
bool visibleTo(const Event& event, Seat seat);

}  // namespace trails
