#include "agents/agent.h"

namespace trails {
namespace {

Action choose(Agent& agent, const View& view) {
  switch (view.state.phase) {
    case Phase::Propose:
      if (const std::optional<Offer> offer = agent.propose(view)) return Propose{*offer};
      return Pass{};
    case Phase::Respond:
      return Respond{agent.respond(view, view.offer())};
    case Phase::Transfer:
      return Transfer{agent.transfer(view)};
    case Phase::Move:
      return Move{agent.move(view)};
    case Phase::Over:
      break;
  }
  throw Error("the game is over, so there is nothing to decide");
}

}  // namespace

Decision decide(Agent& agent, const View& view) { return {choose(agent, view), agent.say()}; }

}  // namespace trails
