#include "agents/planner/habits.h"

#include <algorithm>

namespace trails::planner {
namespace {

/// A repaired reputation serves for about this many deals. Tuned against the sim profiles.
constexpr double kDealsAfterRepair = 4;

}  // namespace

void Habits::appraise(const Scene& scene, std::span<Appraisal> deals, bool iPropose) const {
  std::array<Features, kLanes> rows;
  for (std::size_t i = 0; i < deals.size(); ++i) rows[i] = scene.features(deals[i].offer, iPropose);
  std::array<Chances, kLanes> answers;
  std::array<Chances, kLanes> bins;
  if (iPropose) scene.model().accept.predict({rows.data(), deals.size()}, answers);
  scene.model().transfer.predict({rows.data(), deals.size()}, bins);

  const Tilt agreeing(believed_.agreeing.at(rows[0]));
  const Tilt keeping(believed_.keeping.at(rows[0]));
  for (std::size_t i = 0; i < deals.size(); ++i) {
    const Offer& offer = deals[i].offer;
    const ChipSet sent = transfer(scene, offer.give);
    const double kept =
        scene.state().rules().binding ? 1 : expectedReliability(keeping.transfer(bins[i]));
    deals[i].acceptance = iPropose ? agreeing.answer(answers[i])[1] : 1;
    deals[i].worth = kept * scene.gain({sent, offer.get}) +
                     (sent.empty() ? 0 : (1 - kept) * scene.gain({sent, {}}));
  }
}

SmallList<Appraisal, kLanes> Habits::shortlist(const Scene& scene) const {
  const int lacking = scene.theirPiles().needed();
  const std::array kept{0, 1, 3, lacking > 0 ? 8 : 4};
  constexpr std::array kFree{8, kLargestPromise};
  const std::span<const int> gives = bound(scene) ? std::span<const int>(kept) : kFree;
  const std::array gets = lacking > 0 ? std::array{1, lacking, lacking + 2, lacking + 4}
                                      : std::array{2, 4, 6, mostChips_};
  std::array<Appraisal, kLanes> deals;
  std::size_t count = 0;
  for (const int given : gives)
    for (const int asked : gets) {
      const Offer offer{neededFirst(scene.myPiles(), given),
                        neededFirst(scene.theirPiles(), std::min(asked, mostChips_))};
      if (!offer.get.empty() && offer.get != offer.give) deals[count++].offer = offer;
    }
  SmallList<Appraisal, kLanes> list;
  if (count > 0) appraise(scene, {deals.data(), count}, true);
  for (std::size_t i = 0; i < count; ++i) list.push(deals[i]);
  return list;
}

Appraisal Habits::bestOffer(const Scene& scene) const {
  Appraisal best;
  for (const Appraisal& deal : shortlist(scene))
    if (deal.expected() > best.expected()) best = deal;
  return best;
}

double Habits::repairWorth(const Scene& scene, double now) const {
  State repaired = scene.state();
  Player& me = repaired.players[scene.me()];
  const Seat partner = other(scene.me());
  const bool ending =
      distance(repaired.players[partner].position, repaired.scenario->players[partner].goal) <= 1;
  if (me.lastReliability == 1 || ending) return 0;
  me.lastReliability = 1;
  me.reliability = runningReliability(me.reliability, 1);
  return kDealsAfterRepair *
         (bestOffer(Scene(scene.model(), repaired, scene.me())).expected() - now);
}

Appraisal Habits::gift(const Scene& scene, double bestOfferNow) const {
  Appraisal deal{{scene.myPiles().take(0, 1), {}}};
  const double repair =
      bound(scene) || deal.offer.give.empty() ? 0 : repairWorth(scene, bestOfferNow);
  if (repair <= 0) return {};
  appraise(scene, {&deal, 1}, true);
  deal.worth += repair;
  return deal;
}

Appraisal Habits::propose(const Scene& scene) const {
  const Appraisal best = bestOffer(scene);
  return std::ranges::max(best, gift(scene, best.expected()), {}, &Appraisal::expected);
}

ChipSet Habits::transfer(const Scene& scene, const ChipSet& promise) const {
  return bound(scene) || promise == scene.myPiles().take(0, 1) ? promise : ChipSet();
}

Appraisal Habits::consider(const Scene& scene, const Offer& offer) const {
  Appraisal deal{offer};
  appraise(scene, {&deal, 1}, false);
  // Accepting a round's first offer gives up the chance to make one.
  if (deal.worth > 0 && scene.state().firstProposer() != scene.me())
    deal.worth -= propose(scene).expected();
  return deal;
}

std::optional<Square> Habits::move(const State& state, Seat me) {
  return lastChanceToStep(state, me) ? state.bestStep(me) : std::nullopt;
}

}  // namespace trails::planner
