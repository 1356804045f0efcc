#pragma once

#include <optional>
#include <string>

#include "engine/action.h"
#include "engine/error.h"
#include "engine/event.h"

namespace trails {

/// Thrown by an agent that cannot go on. Its seat forfeits, and the game is played to its end.
class AgentFault : public Error {
 public:
  using Error::Error;
};

/// A player. It sees only its seat's view, and offers are always from its own side. One agent may
/// play many games in a row, on one thread at a time.
class Agent {
 public:
  virtual ~Agent() = default;

  /// Begins a game. All randomness must come from `seed`, and nothing may be kept from the last.
  virtual void start(const View& /*view*/, std::uint64_t /*seed*/) {}
  /// An offer, or nothing to pass.
  virtual std::optional<Offer> propose(const View& view) = 0;
  virtual bool respond(const View& view, const Offer& offer) = 0;
  /// The chips to send. `view.agreement()` holds the promise, if there is one.
  virtual ChipSet transfer(const View& view) = 0;
  /// One of `view.state.legalSteps(view.seat)`, or nothing to stay.
  virtual std::optional<Square> move(const View& view) = 0;

  /// Each event that this seat may see, its own actions and the end included, with the view as it
  /// was just before the event.
  virtual void observe(const View& /*before*/, const Event& /*event*/) {}
  /// A chat line to go with the decision just made.
  virtual std::string say() { return {}; }
  /// The seat has forfeited: the agent hears nothing more until the next `start`.
  virtual void dismiss() {}
};

struct Decision {
  Action action;
  std::string say;
};

/// Asks the agent for the decision that the view's phase calls for.
Decision decide(Agent& agent, const View& view);

}  // namespace trails
