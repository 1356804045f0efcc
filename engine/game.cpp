#include "engine/game.h"

#include "engine/reliability.h"

namespace trails {
namespace {

/// `contains` alone would let a negative count through, and sending one would be taking.
bool holds(const Player& player, const ChipSet& chips) {
  return common(chips, ChipSet()).empty() && player.chips.contains(chips);
}

Phase phaseOf(const Action& action) {
  if (std::holds_alternative<Respond>(action)) return Phase::Respond;
  if (std::holds_alternative<Transfer>(action)) return Phase::Transfer;
  return std::holds_alternative<Move>(action) ? Phase::Move : Phase::Propose;
}

std::optional<Refusal> checkOffer(const State& state, Seat seat, const Offer& offer) {
  if (offer.give.empty() && offer.get.empty()) return Refusal::EmptyOffer;
  if (!holds(state.players[seat], offer.give)) return Refusal::LacksChips;
  if (!holds(state.players[other(seat)], offer.get)) return Refusal::PartnerLacksChips;
  return std::nullopt;
}

std::optional<Refusal> checkStep(const State& state, Seat seat, Square to) {
  const Scenario& scenario = *state.scenario;
  const Player& player = state.players[seat];
  const Square goal = scenario.players[seat].goal;
  if (!scenario.board.contains(to) || distance(player.position, to) != 1)
    return Refusal::NotANeighbour;
  if (scenario.rules.movement == Movement::Toward &&
      distance(to, goal) >= distance(player.position, goal))
    return Refusal::NotTowardGoal;
  if (player.chips[scenario.board.at(to)] == 0) return Refusal::CannotPayForStep;
  return std::nullopt;
}

}  // namespace

State between(const State& before, const State& after) {
  State state = after;
  if (after.phase != Phase::Over) {
    state.phase = Phase::Transfer;
    state.players = before.players;
  }
  return state;
}

Game::Game(const Scenario& scenario) {
  state_.scenario = &scenario;
  state_.turn = scenario.rules.firstProposer;
  for (const Seat seat : kSeats) {
    state_.players[seat].chips = scenario.players[seat].chips;
    state_.players[seat].position = scenario.players[seat].start;
  }
}

bool Game::awaits(Seat seat) const {
  if (state_.phase == Phase::Propose || state_.phase == Phase::Respond) return state_.turn == seat;
  return !over() && !sealed_.chosen[seat];
}

std::optional<Refusal> Game::check(Seat seat, const Action& action) const {
  if (over()) return Refusal::GameOver;
  if (phaseOf(action) != state_.phase) return Refusal::WrongPhase;
  if (!awaits(seat)) return Refusal::NotAwaited;
  if (const auto* propose = std::get_if<Propose>(&action))
    return checkOffer(state_, seat, propose->offer);
  if (const auto* move = std::get_if<Move>(&action); move && move->to)
    return checkStep(state_, seat, *move->to);
  if (const auto* transfer = std::get_if<Transfer>(&action);
      transfer && !holds(state_.players[seat], transfer->send))
    return Refusal::LacksChips;
  return std::nullopt;
}

Outcome Game::apply(Seat seat, const Action& action, bool defaulted) {
  Outcome outcome;
  outcome.refusal = check(seat, action);
  if (outcome.refusal) return outcome;
  std::visit(
      Overloaded{[&](const Pass&) {
                   outcome.events.push(Passed{state_.round, seat, defaulted});
                   endProposal(seat, outcome);
                 },
                 [&](const Propose& propose) {
                   outcome.events.push(Offered{state_.round, seat, propose.offer, defaulted});
                   state_.offer = propose.offer;
                   state_.phase = Phase::Respond;
                   state_.turn = other(seat);
                 },
                 [&](const Respond& respond) {
                   outcome.events.push(Responded{state_.round, seat, respond.accept, defaulted});
                   if (respond.accept) state_.agreement = Agreement::of(other(seat), state_.offer);
                   endProposal(other(seat), outcome);
                 },
                 [&](const Transfer& transfer) {
                   sealed_.sent[seat] = transfer.send;
                   if (seal(seat, defaulted)) exchange(outcome);
                 },
                 [&](const Move& move) {
                   sealed_.to[seat] = move.to;
                   if (seal(seat, defaulted)) step(outcome);
                 }},
      action);
  return outcome;
}

Ended Game::abort() {
  sealed_ = {};
  return end(EndReason::Aborted);
}

/// Whether both seats have now chosen.
bool Game::seal(Seat seat, bool defaulted) {
  sealed_.chosen[seat] = true;
  sealed_.defaulted[seat] = defaulted;
  return sealed_.chosen[other(seat)];
}

void Game::endProposal(Seat proposer, Outcome& outcome) {
  state_.offer = {};
  if (state_.agreement || proposer != state_.firstProposer()) return endNegotiation(outcome);
  state_.phase = Phase::Propose;
  state_.turn = other(proposer);
}

void Game::endNegotiation(Outcome& outcome) {
  state_.phase = Phase::Transfer;
  state_.turn = state_.firstProposer();
  if (!state_.rules().binding) return;
  if (state_.agreement) sealed_.sent = state_.agreement->promised;
  exchange(outcome);
}

void Game::exchange(Outcome& outcome) {
  for (const Seat seat : kSeats) {
    const auto kept = reliability(state_, seat, sealed_.sent[seat], state_.rules().reliability);
    if (!kept) continue;
    Player& player = state_.players[seat];
    player.lastReliability = *kept;
    player.reliability = runningReliability(player.reliability, *kept);
  }
  for (const Seat seat : kSeats) {
    ChipSet& chips = state_.players[seat].chips;
    chips = chips - sealed_.sent[seat] + sealed_.sent[other(seat)];
  }
  outcome.events.push(Transferred{state_.round, sealed_.sent, sealed_.defaulted});
  sealed_ = {};
  state_.phase = Phase::Move;
}

void Game::step(Outcome& outcome) {
  const Scenario& scenario = *state_.scenario;
  bool arrived = false;
  bool stalled = false;
  for (const Seat seat : kSeats) {
    Player& player = state_.players[seat];
    if (const std::optional<Square>& to = sealed_.to[seat]) {
      player.position = *to;
      player.chips.add(scenario.board.at(*to), -1);
      if (scenario.rules.dormancy == Dormancy::Consecutive) player.dormant = 0;
    } else {
      ++player.dormant;
    }
    arrived = arrived || player.position == scenario.players[seat].goal;
    stalled = stalled || player.dormant >= scenario.rules.dormantLimit;
  }
  outcome.events.push(Moved{state_.round, sealed_.to, sealed_.defaulted});
  sealed_ = {};
  if (arrived || stalled)
    return outcome.events.push(end(arrived ? EndReason::Goal : EndReason::Dormant));
  ++state_.round;
  state_.agreement.reset();
  state_.phase = Phase::Propose;
  state_.turn = state_.firstProposer();
}

Ended Game::end(EndReason reason) {
  state_.phase = Phase::Over;
  state_.reason = reason;
  state_.offer = {};
  state_.agreement.reset();
  return {reason, {{state_.score(Seat::Zero), state_.score(Seat::One)}}};
}

}  // namespace trails
