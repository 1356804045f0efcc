#include "engine/game.h"

#include "engine/reliability.h"

namespace trails {
namespace {

/// `contains` alone would let a negative count through, and sending one would be taking.
bool holds(const ChipSet& bag, const ChipSet& chips) {
  return common(chips, ChipSet()).empty() && bag.contains(chips);
}

Phase phaseOf(const Action& action) {
  if (std::holds_alternative<Respond>(action)) return Phase::Respond;
  if (std::holds_alternative<Transfer>(action)) return Phase::Transfer;
  return std::holds_alternative<Move>(action) ? Phase::Move : Phase::Propose;
}

std::optional<Refusal> checkOffer(const State& state, Seat seat, const Offer& offer) {
  if (offer.give.empty() && offer.get.empty()) return Refusal::EmptyOffer;
  if (!holds(state.players[seat].chips, offer.give)) return Refusal::LacksChips;
  if (!holds(state.askable(other(seat)), offer.get)) return Refusal::PartnerLacksChips;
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

void endTurn(State& state, bool passed) {
  const Seat proposer = passed ? state.turn : other(state.turn);
  const bool withdrawn = passed && (state.afterPass || state.rules().passEndsTalks);
  state.offer = {};
  if (state.agreement || withdrawn || state.turnsLeft() <= 1) {
    state.phase = Phase::Transfer;
    state.turn = state.firstProposer();
    state.laps = 0;
    state.afterPass = false;
    return;
  }
  state.phase = Phase::Propose;
  state.turn = other(proposer);
  if (state.turn == state.firstProposer()) ++state.laps;
  state.afterPass = passed;
}

void finish(State& state, EndReason reason) {
  state.phase = Phase::Over;
  state.reason = reason;
  state.offer = {};
  state.agreement.reset();
  state.laps = 0;
  state.afterPass = false;
}

Ended ending(const State& state) {
  const PerSeat<int> scores{{state.finalScore(Seat::Zero), state.finalScore(Seat::One)}};
  return {state.reason, scores, state.rules().payoffs(scores)};
}

void happen(State& state, const Passed& /*pass*/) { endTurn(state, true); }

void happen(State& state, const Offered& made) {
  state.offer = made.offer;
  state.phase = Phase::Respond;
  state.turn = other(made.seat);
  ++state.offersMade;
  state.afterPass = false;
}

void happen(State& state, const Responded& response) {
  if (response.accept) state.agreement = Agreement::of(other(response.seat), state.offer);
  endTurn(state, false);
}

void happen(State& state, const Transferred& transfer) {
  for (const Seat seat : kSeats) {
    if (!state.agreement || !state.knowsScore(other(seat))) continue;
    const auto kept = reliability(state, seat, transfer.sent[seat], state.rules().reliability);
    if (!kept) continue;
    Player& player = state.players[seat];
    player.lastReliability = *kept;
    player.reliability = runningReliability(player.reliability, *kept);
  }
  for (const Seat seat : kSeats) {
    ChipSet& chips = state.players[seat].chips;
    if (state.knowsChips(seat)) chips = chips - transfer.sent[seat] + transfer.sent[other(seat)];
  }
  state.phase = Phase::Move;
}

void happen(State& state, const Moved& move) {
  const Scenario& scenario = *state.scenario;
  const Rules& rules = scenario.rules;
  bool arrived = false;
  bool stalled = false;
  for (const Seat seat : kSeats) {
    Player& player = state.players[seat];
    if (const std::optional<Square>& to = move.to[seat]) {
      player.position = *to;
      if (state.knowsChips(seat)) player.chips.add(scenario.board.at(*to), -1);
      if (rules.dormancy == Dormancy::Consecutive) player.dormant = 0;
    } else if (rules.moves) {
      ++player.dormant;
    }
    arrived = arrived || (player.position == scenario.players[seat].goal && state.knowsGoal(seat));
    stalled = stalled || player.dormant >= rules.dormantLimit;
  }
  if (arrived) return finish(state, EndReason::Goal);
  if (stalled) return finish(state, EndReason::Dormant);
  if (state.round == rules.maxRounds) return finish(state, EndReason::Rounds);
  ++state.round;
  state.agreement.reset();
  state.phase = Phase::Propose;
  state.turn = state.firstProposer();
}

void happen(State& state, const Ended& end) {
  // A view took the move onto a hidden goal for the start of another round.
  if (end.reason == EndReason::Goal && state.phase == Phase::Propose) {
    --state.round;
    state.turn = state.firstProposer();
  }
  finish(state, end.reason);
}

template <class Happened>
void emit(State& state, Outcome& outcome, const Happened& event) {
  happen(state, event);
  outcome.events.push(event);
}

}  // namespace

State stateAfter(const State& before, const Event& event) {
  State state = before;
  std::visit(
      [&](const auto& line) {
        if constexpr (requires { happen(state, line); }) happen(state, line);
      },
      event);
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
      transfer && !holds(state_.players[seat].chips, transfer->send))
    return Refusal::LacksChips;
  if (const auto* respond = std::get_if<Respond>(&action);
      respond && respond->accept && !state_.canAccept())
    return Refusal::LacksChips;
  return std::nullopt;
}

Outcome Game::apply(Seat seat, const Action& action, bool defaulted) {
  Outcome outcome;
  outcome.refusal = check(seat, action);
  if (outcome.refusal) return outcome;
  if (state_.scenario->paths(seat).small()) {
    perform(seat, action, defaulted, outcome);
  } else {  // A score may throw half-way.
    Game next = *this;
    next.perform(seat, action, defaulted, outcome);
    *this = next;
  }
  return outcome;
}

void Game::perform(Seat seat, const Action& action, bool defaulted, Outcome& outcome) {
  const int round = state_.round;
  std::visit(Overloaded{[&](const Pass&) {
                          emit(state_, outcome, Passed{round, seat, defaulted});
                          carryOn(outcome);
                        },
                        [&](const Propose& propose) {
                          emit(state_, outcome, Offered{round, seat, propose.offer, defaulted});
                        },
                        [&](const Respond& respond) {
                          emit(state_, outcome, Responded{round, seat, respond.accept, defaulted});
                          carryOn(outcome);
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
}

Ended Game::abort() {
  State aborted = state_;
  finish(aborted, EndReason::Aborted);
  const Ended end = ending(aborted);
  *this = Game(aborted);
  return end;
}

/// Whether both seats have now chosen.
bool Game::seal(Seat seat, bool defaulted) {
  sealed_.chosen[seat] = true;
  sealed_.defaulted[seat] = defaulted;
  return sealed_.chosen[other(seat)];
}

/// Once the talks are over, carries out an agreement that binds.
void Game::carryOn(Outcome& outcome) {
  if (state_.phase != Phase::Transfer || !state_.rules().binding) return;
  if (state_.agreement) sealed_.sent = state_.agreement->promised;
  exchange(outcome);
}

void Game::exchange(Outcome& outcome) {
  emit(state_, outcome, Transferred{state_.round, sealed_.sent, sealed_.defaulted});
  sealed_ = {};
  if (!state_.rules().moves) step(outcome);
}

void Game::step(Outcome& outcome) {
  emit(state_, outcome, Moved{state_.round, sealed_.to, sealed_.defaulted});
  sealed_ = {};
  if (over()) outcome.events.push(ending(state_));
}

}  // namespace trails
