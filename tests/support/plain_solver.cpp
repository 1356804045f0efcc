#include "tests/support/plain_solver.h"

#include <algorithm>

#include "agents/pal/diagram.h"
#include "engine/game.h"
#include "learned/reputation.h"

namespace trails::test {
namespace {

using pal::Stage;

std::vector<ChipSet> allSubsets(const ChipSet& chips) {
  std::vector<ChipSet> all;
  forEachSubset(chips, [&](const ChipSet& subset) { all.push_back(subset); });
  return all;
}

double best(const std::vector<Choice>& choices) {
  return std::ranges::max(choices, {}, &Choice::expectedScore).expectedScore;
}

Choice valued(const Action& action, double value) { return {action, {}, {}, {}, value}; }

struct PlainSolver {
  const PeopleModel& model;
  Seat pal;
  Seat person;
  bool everything;

  /// Equation 3.
  double leaf(const State& state) const {
    const Situation situation(state, pal);
    return pal::Leaf(model, state, pal, situation)
        .value(model.goal.predict(situation.features())[1]);
  }

  std::vector<Choice> moves(State state, Stage stage, bool anyStep) const {
    std::vector<std::optional<Square>> steps;
    if (anyStep) {
      for (const Square step : state.legalSteps(pal)) steps.emplace_back(step);
      steps.emplace_back();
    } else {
      for (const std::optional<Square>& step : pal::candidateMoves(state, pal))
        steps.push_back(step);
    }
    state.phase = Phase::Move;
    std::vector<Choice> choices;
    for (const std::optional<Square>& step : steps) {
      Game game(state);
      game.apply(pal, Move{step});
      game.apply(person, Move{walkOrWait(state, person)});
      const State& next = game.state();
      choices.push_back(valued(Move{step}, game.over() ? next.score(pal)
                                           : stage == Stage::First
                                               ? best(proposals(next, Stage::Second))
                                               : leaf(next)));
    }
    return choices;
  }

  State afterTransfers(const State& before, const PerSeat<ChipSet>& sent) const {
    State after = before;
    for (const Seat seat : kSeats) {
      Player& player = after.players[seat];
      player.chips = player.chips - sent[seat] + sent[other(seat)];
      if (const auto kept = reliability(before, seat, sent[seat], ReliabilityMeasure::Gain)) {
        player.reliability = pal::nextRunningTenths(pal::tenths(player.reliability),
                                                    pal::tenths(*kept), model.alpha) /
                             10.0;
        player.lastReliability = pal::tenths(*kept) / 10.0;
      }
    }
    return after;
  }

  /// Equation 4, under the state's agreement.
  std::vector<Choice> transfers(const State& state, Stage stage) const {
    const Agreement agreement = state.agreement.value_or(Agreement());
    const Chances bins = model.transfer.predict(
        Situation(state, person).with(agreement.from(person), agreement.proposer == person));
    const Promise promise(state, person, agreement.promised[person]);
    const Bundles theirs = pal::personsTransfers(state, agreement.promised[person]);
    const Bundles some = pal::candidateTransfers(state, agreement.promised[pal], stage);
    std::vector<Choice> choices;
    for (const ChipSet& mine : everything ? allSubsets(state.players[pal].chips)
                                          : std::vector(some.begin(), some.end())) {
      double value = 0;
      double total = 0;
      for (const ChipSet& part : theirs) {
        const std::size_t bin = promise.bin(part);
        const auto sharing = std::ranges::count_if(
            theirs, [&](const ChipSet& each) { return promise.bin(each) == bin; });
        const double chance = bins[bin] / static_cast<double>(sharing);
        PerSeat<ChipSet> sent;
        sent[pal] = mine;
        sent[person] = part;
        value += chance * best(moves(afterTransfers(state, sent), stage, everything));
        total += chance;
      }
      choices.push_back(valued(Transfer{mine}, value / total));
    }
    return choices;
  }

  double agreed(State state, const std::optional<Agreement>& agreement, Stage stage) const {
    state.agreement = agreement;
    return best(transfers(state, stage));
  }

  /// Equation 5.
  std::vector<Choice> proposals(const State& state, Stage stage) const {
    std::vector<Offer> offers;
    if (everything) {
      for (const ChipSet& give : allSubsets(state.players[pal].chips))
        for (const ChipSet& get : allSubsets(state.players[person].chips))
          if (model.kinds.contains({give.total(), get.total()})) offers.push_back({give, get});
    } else {
      offers = pal::candidateOffers(state, pal, stage, model.kinds);
    }
    const double rejected = agreed(state, std::nullopt, stage);
    std::vector<Choice> choices{valued(Pass{}, rejected)};
    for (const Offer& offer : offers) {
      const double accepts =
          model.accept.predict(Situation(state, person).with(offer.flipped(), false))[1];
      choices.push_back(valued(
          Propose{offer},
          accepts * agreed(state, Agreement::of(pal, offer), stage) + (1 - accepts) * rejected));
    }
    return choices;
  }

  /// Equation 6.
  std::vector<Choice> responses(const State& state, Stage stage) const {
    const double rejecting = state.firstProposer() == person ? best(proposals(state, stage))
                                                             : agreed(state, std::nullopt, stage);
    return {valued(Respond{false}, rejecting),
            valued(Respond{true}, agreed(state, Agreement::of(person, state.offer), stage))};
  }
};

}  // namespace

std::vector<Choice> solvePlainly(const PeopleModel& model, const View& view, Breadth breadth) {
  State state = view.state;
  for (Player& player : state.players.values) {
    player.reliability = pal::tenths(player.reliability) / 10.0;
    player.lastReliability = pal::tenths(player.lastReliability) / 10.0;
  }
  const PlainSolver solver{model, view.seat, other(view.seat), breadth == Breadth::Everything};
  const Stage stage = pal::rootStage(state);
  if (state.phase == Phase::Propose) return solver.proposals(state, stage);
  if (state.phase == Phase::Respond) return solver.responses(state, stage);
  return state.phase == Phase::Transfer ? solver.transfers(state, stage)
                                        : solver.moves(state, stage, true);
}

}  // namespace trails::test
