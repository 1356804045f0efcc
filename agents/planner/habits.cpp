#include "agents/planner/habits.h"

#include <algorithm>
#include <cstdlib>

namespace trails::planner {
namespace {

double env(const char* name, double fallback) {
  const char* v = std::getenv(name);
  return v ? std::atof(v) : fallback;
}
// Prices in chips, tuned against the three sim profiles on the generated boards of seeds 1 to 20.
const double kReputationWhileNeedy = env("RN", 1);
const double kReputationOnceFree = env("RF", 0.5);
/// What it costs to free a partner, who then walks to the goal and has less reason to trade.
const double kLeverage = env("LV", 6);
const double kRoundsThatMatter = env("RM", 4);
const double kUrgency = env("UR", 1);

/// A rough count of the rounds left in which a reputation could be used, as a share of enough.
double future(const Scene& scene) {
  const State& state = scene.state();
  const Seat partner = other(scene.me());
  const Player& them = state.players[partner];
  double rounds = distance(them.position, state.scenario->players[partner].goal) - 1;
  for (const Seat seat : kSeats)
    if (!scene.independent(seat) && state.legalSteps(seat).empty())
      rounds =
          std::min<double>(rounds, state.rules().dormantLimit - state.players[seat].dormant - 1);
  return std::min(1.0, rounds / kRoundsThatMatter);
}

}  // namespace

Habits::Stakes Habits::stakes(const Scene& scene, const ChipSet& promise) const {
  if (promise.empty()) return {};
  const State& state = scene.state();
  const double chip = state.rules().chipValue * future(scene);
  const double reputation =
      chip * (scene.independent(scene.me()) ? kReputationOnceFree : kReputationWhileNeedy);
  const double standing = state.players[scene.me()].reliability;
  const bool frees = scene.myPiles().needed() > 0 &&
                     promise.contains(scene.myPiles().take(scene.myPiles().needed(), 0));
  return {scene.gain({promise, {}}) + reputation * (1 - standing) - (frees ? chip * kLeverage : 0),
          honest_ || state.rules().binding ? -HUGE_VAL : -reputation * standing};
}

void Habits::appraise(const Scene& scene, std::span<Appraisal> deals, bool iPropose) const {
  std::array<Features, kLanes> rows;
  for (std::size_t i = 0; i < deals.size(); ++i) rows[i] = scene.features(deals[i].offer, iPropose);
  std::array<Chances, kLanes> answers;
  std::array<Chances, kLanes> bins;
  if (iPropose) scene.model().accept.predict({rows.data(), deals.size()}, answers);
  scene.model().transfer.predict({rows.data(), deals.size()}, bins);

  const Tilt agreeing(believed_.agreeing.at(rows[0]));
  const Tilt keeping(believed_.keeping.at(rows[0]));
  const double leastWorth = scene.state().rules().chipValue;
  Stakes mine;
  for (std::size_t i = 0; i < deals.size(); ++i) {
    const Offer& offer = deals[i].offer;
    if (i == 0 || offer.give != deals[i - 1].offer.give) mine = stakes(scene, offer.give);
    const double kept =
        scene.state().rules().binding ? 1 : expectedReliability(keeping.transfer(bins[i]));
    // What is gained beyond the chips' own value might also be had in a later round.
    const double gain = scene.gain({{}, offer.get});
    const double plain = leastWorth * offer.get.total();
    deals[i].acceptance = iPropose ? agreeing.answer(answers[i])[1] : 1;
    deals[i].worth = kept * (plain + (gain - plain) * (1 - (1 - kUrgency) * future(scene))) +
                     std::max(mine.keeping, mine.breaking);
  }
}

SmallList<Appraisal, kLanes> Habits::shortlist(const Scene& scene) const {
  // Needed chips go first, and the size is made up with spare ones.
  const auto ofSize = [&](const Piles& piles, int size) {
    return piles.take(size, size - piles.needed());
  };
  const Piles& mine = scene.myPiles();
  const Piles& theirs = scene.theirPiles();
  const bool bound = honest_ || scene.state().rules().binding;
  const int lacking = theirs.needed();
  static const int g1 = int(env("G1", 1)), g2 = int(env("G2", 4)), g3 = int(env("G3", 8)),
                   g4 = int(env("G4", 16));
  const std::array gives{mine.take(0, bound ? 0 : g1), ofSize(mine, bound ? 1 : g2),
                         ofSize(mine, bound ? 3 : g3),
                         ofSize(mine, bound && lacking == 0 ? 4 : g4)};
  const std::array gets = lacking > 0 ? std::array{1, lacking, lacking + 2, lacking + 4}
                                      : std::array{2, 4, 6, mostChips_};
  std::array<Appraisal, kLanes> deals;
  std::size_t count = 0;
  for (const ChipSet& give : gives)
    for (const int size : gets)
      if (const ChipSet get = ofSize(theirs, std::min(size, mostChips_));
          !get.empty() && get != give)
        deals[count++].offer = {give, get};
  SmallList<Appraisal, kLanes> list;
  if (count > 0) appraise(scene, {deals.data(), count}, true);
  for (std::size_t i = 0; i < count; ++i) list.push(deals[i]);
  return list;
}

Appraisal Habits::propose(const Scene& scene) const {
  Appraisal best;
  for (const Appraisal& deal : shortlist(scene))
    if (deal.expected() > best.expected()) best = deal;
  return best;
}

Appraisal Habits::consider(const Scene& scene, const Offer& offer) const {
  Appraisal deal{offer};
  appraise(scene, {&deal, 1}, false);
  // Accepting a round's first offer gives up the chance to make one.
  static const double share = env("CS", 1);
  if (scene.state().firstProposer() != scene.me()) deal.worth -= share * propose(scene).expected();
  return deal;
}

ChipSet Habits::transfer(const Scene& scene, const ChipSet& promise) const {
  const Stakes mine = stakes(scene, promise);
  return mine.keeping > mine.breaking ? promise : ChipSet();
}

std::optional<Square> Habits::move(const State& state, Seat me) {
  return lastChanceToStep(state, me) ? state.bestStep(me) : std::nullopt;
}

}  // namespace trails::planner
