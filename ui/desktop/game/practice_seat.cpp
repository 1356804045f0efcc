#include "ui/desktop/game/practice_seat.h"

#include <utility>

namespace trails::desktop {
namespace {

constexpr Seat kLearner = Seat::Zero;
constexpr Seat kPartner = Seat::One;

ChipSet oneOf(const ChipSet& chips) {
  for (const Color color : kColors)
    if (chips[color] > 0) return {color, 1};
  return {};
}

ChipSet spareChips(const State& state, Seat seat) {
  const Player& player = state.players[seat];
  const auto routes = state.scenario->paths(seat).routes(player.position, player.chips, 1);
  return routes.empty() ? player.chips : player.chips - routes.front().cost;
}

/// What each lacks, or else one spare chip for another, so that there is an offer to answer.
Offer practiceOffer(const State& state) {
  const Offer needed{common(state.missing(kLearner), state.players[kPartner].chips),
                     common(state.missing(kPartner), spareChips(state, kLearner))};
  if (!needed.give.empty()) return needed;
  return {oneOf(spareChips(state, kPartner)),
          needed.get.empty() ? oneOf(spareChips(state, kLearner)) : needed.get};
}

Action partnersAction(const State& state) {
  switch (state.phase) {
    case Phase::Propose: {
      const Offer offer = practiceOffer(state);
      const bool worthMaking = state.round <= 2 || !state.independent(kLearner);
      return worthMaking && offer != Offer{} ? Action(Propose{offer}) : Pass{};
    }
    case Phase::Respond:
      return Respond{true};
    case Phase::Transfer:
      return Transfer{state.agreement ? state.agreement->promised[kPartner] : ChipSet()};
    default: {
      const std::optional<Square> step = state.bestStep(kPartner);
      const bool canWait = state.players[kPartner].dormant + 1 < state.rules().dormantLimit;
      return Move{canWait && step == state.scenario->players[kPartner].goal ? std::nullopt : step};
    }
  }
}

}  // namespace

PracticeSeat::PracticeSeat(const ScenarioPtr& scenario, Aids aids)
    : state_{.scenario = scenario, .aids = aids},
      table_(*scenario,
             [this](const State&, const Event& event) { state_.events.push_back(event); }) {
  advance();
}

void PracticeSeat::submit(const Action& action) {
  table_.act(kLearner, action);
  advance();
}

void PracticeSeat::chat(const std::string& text) {
  table_.chat(kLearner, text);
  table_.chat(kPartner, std::exchange(reply_, {}));
}

void PracticeSeat::advance() {
  const Game& game = table_.game();
  while (game.awaits(kPartner))
    if (table_.act(kPartner, partnersAction(game.state()))) table_.actByDefault(kPartner);
  state_.view = game.view(kLearner);
  state_.awaited = game.awaits(kLearner);
}

}  // namespace trails::desktop
