#include "agents/pal/diagram.h"

#include <algorithm>
#include <cmath>

namespace trails::pal {
namespace {

constexpr int kMostChipsASide = 6;
constexpr std::size_t kMostSubsets = 16;

/// How many needed and how many spare chips.
using Mix = std::pair<int, int>;

std::vector<ChipSet> distinct(const Piles& piles, const std::vector<Mix>& mixes) {
  std::vector<ChipSet> sides;
  for (const auto& [needed, spare] : mixes)
    if (const ChipSet side = piles.take(needed, spare); std::ranges::count(sides, side) == 0)
      sides.push_back(side);
  return sides;
}

/// Spare chips alone, needed chips alone, or all the needed chips and some spare ones.
std::vector<ChipSet> firstSides(const Piles& piles) {
  std::vector<Mix> mixes;
  for (int chips = 0; chips <= kMostChipsASide; ++chips) {
    mixes.emplace_back(0, chips);
    mixes.emplace_back(chips, std::max(0, chips - piles.needed()));
  }
  return distinct(piles, mixes);
}

}  // namespace

std::vector<Offer> candidateOffers(const State& state, Seat pal, Stage stage,
                                   const std::set<OfferKind>& kinds) {
  const Need own = needOf(state, pal);
  const Need persons = needOf(state, other(pal));
  const Piles mine(state.players[pal].chips, own, persons);
  const Piles theirs(state.players[other(pal)].chips, persons, own);
  const int free = std::min(mine.needed(), kMostChipsASide);
  const int freed = std::min(theirs.needed(), kMostChipsASide);
  std::vector<ChipSet> gives;
  std::vector<ChipSet> gets;
  if (stage == Stage::First) {
    gives = firstSides(mine);
    gets = firstSides(theirs);
  } else if (state.scenario->quick()) {
    gives = distinct(mine, {{0, 0}, {0, 2}, {free, 0}, {free, 2}});
    gets = distinct(theirs, {{0, 2}, {1, 0}, {freed, 0}, {freed, freed > 0 ? 1 : 4}});
  } else {
    gives = distinct(mine, {{free, free > 0 ? 0 : 3}});
    gets = distinct(theirs, {{freed, freed > 0 ? 0 : 4}});
  }
  std::vector<Offer> offers;
  for (const ChipSet& give : gives)
    for (const ChipSet& get : gets)
      if (give != get && kinds.contains({give.total(), get.total()})) offers.push_back({give, get});
  return offers;
}

Bundles candidateTransfers(const State& state, const ChipSet& promise, Stage stage) {
  return stage == Stage::First || state.rules().binding ? personsTransfers(state, promise)
                                                        : subsets(promise, 2);
}

Bundles personsTransfers(const State& state, const ChipSet& promise) {
  if (!state.rules().binding) return subsets(promise, state.scenario->quick() ? kMostSubsets : 2);
  Bundles bound;
  bound.push(promise);
  return bound;
}

SmallList<std::optional<Square>, 2> candidateMoves(const State& state, Seat pal) {
  SmallList<std::optional<Square>, 2> moves;
  if (const std::optional<Square> step = state.bestStep(pal)) moves.push(step);
  moves.push(std::nullopt);
  return moves;
}

int tenths(double reliability) { return static_cast<int>(std::lround(10 * reliability)); }

int nextRunningTenths(int running, int latest, double alpha) {
  return static_cast<int>(std::lround((1 - alpha) * running + alpha * latest));
}

Leaf::Leaf(const PeopleModel& model, const State& state, Seat pal, const Situation& situation) {
  const Prospect prospect = prospectOf(state, pal, situation);
  const double toCome = model.chipsToCome[roleOf(situation.features())] * state.rules().chipValue;
  reached = prospect.reached + toCome;
  notReached = prospect.notReached + toCome;
}

}  // namespace trails::pal
