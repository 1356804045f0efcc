#include "agents/learner/adaptation.h"

#include <cmath>

#include "agents/learner/fitter.h"
#include "agents/match.h"
#include "agents/planner/lookahead.h"
#include "engine/random.h"

namespace trails::learner {
namespace {

constexpr std::size_t kMostGames = 4000;
constexpr std::size_t kGamesPerHeldOut = 4;
constexpr double kAdaptationRate = 1e-4;
constexpr int kStepsBetweenChecks = 5;
constexpr int kMostChecks = 60;
constexpr int kChecksWithoutGain = 4;

/// What the person opposite `seat` did about each deal.
std::vector<DealExample> dealsSeenBy(Seat seat, const Record& game, const Policy& policy) {
  Experience experience;
  catchUp(*makeTrainee(policy, {}, experience), seat, game);
  return experience.deals;
}

double logLoss(const DenseNetwork& network, const std::vector<DealExample>& examples) {
  std::vector<float> rows;
  for (const DealExample& example : examples)
    rows.insert(rows.end(), example.inputs.begin(), example.inputs.end());
  DenseNetwork::Pass pass;
  network.forward(rows, pass);
  double loss = 0;
  for (std::size_t row = 0; row < examples.size(); ++row) {
    const DealExample& example = examples[row];
    const double odds = pass.row(row)[0];
    if (example.accepted) loss -= std::log(logistic(*example.accepted ? odds : -odds));
    if (example.delivered)
      loss -= std::log(planner::deliveryChances(pass.row(row), example.ways)[*example.delivered]);
  }
  return loss;
}

DenseNetwork fitted(DenseNetwork network, const std::vector<DealExample>& taught,
                    const std::vector<DealExample>& heldOut, Rng rng) {
  DenseNetwork best = network;
  double least = logLoss(network, heldOut);
  Fitter fitter(network);
  std::vector<const DealExample*> batch(kRowsAStep);
  for (int check = 0, failed = 0; check < kMostChecks && failed < kChecksWithoutGain; ++check) {
    for (int step = 0; step < kStepsBetweenChecks; ++step) {
      for (const DealExample*& example : batch) example = &taught[rng.index(taught.size())];
      fitter.step(batch, kAdaptationRate);
    }
    const double loss = logLoss(network, heldOut);
    failed = loss < least ? 0 : failed + 1;
    if (failed > 0) continue;
    least = loss;
    best = network;
  }
  return best;
}

}  // namespace

Policy adaptedPolicy(const std::vector<Record>& games, const Provenance& provenance, bool honest) {
  Policy policy = *shippedPolicy(honest);
  std::vector<DealExample> taught;
  std::vector<DealExample> heldOut;
  Rng rng(deriveSeed(provenance.seed, "adaptation"));
  for (const Record& game : games) {
    if (games.size() > kMostGames && rng.index(games.size()) >= kMostGames) continue;
    std::vector<DealExample>& part = rng.index(kGamesPerHeldOut) == 0 ? heldOut : taught;
    for (const Seat seat : kSeats)
      if (game.header.kinds[other(seat)] != PlayerKind::Agent)
        std::ranges::move(dealsSeenBy(seat, game, policy), std::back_inserter(part));
  }
  if (!taught.empty()) policy.partner = fitted(policy.partner, taught, heldOut, rng);
  policy.provenance = provenance.describe() +
                      ", starting from the shipped planner, which learned from simulated people";
  return policy;
}

PolicyPtr policyIn(const PeopleModelPtr& model, bool honest) {
  for (const Policy& policy : model->policies)
    if (policy.honest == honest) return {model, &policy};
  Policy shipped = *shippedPolicy(honest);
  shipped.provenance += ", and not on this model's people: train the model again for that";
  return std::make_shared<const Policy>(std::move(shipped));
}

}  // namespace trails::learner
