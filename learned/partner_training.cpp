#include "learned/partner_training.h"

#include <algorithm>

#include "learned/perceptron.h"
#include "learned/reputation.h"

namespace trails {
namespace {

constexpr int kRounds = 4;
/// The prior's share that is spread over all types, so that none is ruled out.
constexpr double kUnseenShare = 0.01;
constexpr std::size_t kMostProposalRows = 6000 * kLanes;

/// A person's own reliability is left out: the type stands for it.
Architecture shapeFor(std::size_t classes) {
  FeatureSet inputs = offerFeatures();
  std::erase(inputs, Feature::OwnReliability);
  std::erase(inputs, Feature::OwnLastReliability);
  return {inputs, classes};
}

/// Answers and transfers also depend on what each has paid so far: that is how trust is earned.
Architecture shapeWithHistory(std::size_t classes) {
  Architecture shape = shapeFor(classes);
  shape.inputs.insert(shape.inputs.end(),
                      {Feature::OwnPaid, Feature::PartnerPaid, Feature::PartnerIdle});
  return shape;
}

Dataset firstProposals(const Observations& seen, std::size_t most) {
  return {seen.proposals.begin(), seen.proposals.begin() + static_cast<std::ptrdiff_t>(std::min(
                                                               most, seen.proposals.size()))};
}

std::vector<Belief> beliefsAbout(const Observations& seen, const PartnerModel& model) {
  std::vector<Belief> beliefs(seen.people, Belief(model));
  for (const Example& answer : seen.accept)
    beliefs[answer.person].sawAnswer(answer.features, answer.label == 1);
  for (const Example& sent : seen.transfer)
    beliefs[sent.person].sawTransfer(sent.features, sent.label);
  for (std::size_t first = 0; first < seen.proposals.size(); first += kLanes) {
    std::array<Features, kLanes> group;
    for (std::size_t i = 0; i < kLanes; ++i) group[i] = seen.proposals[first + i].features;
    beliefs[seen.proposals[first].person].sawProposal(group);
  }
  return beliefs;
}

/// Answers and transfers, each shifted by a type drawn for its person.
struct Typed {
  Dataset accept;
  Dataset transfer;

  void draw(const std::vector<Belief>& beliefs, Rng& rng) {
    std::vector<PartnerType> types;
    types.reserve(beliefs.size());
    for (const Belief& belief : beliefs)
      types.push_back(Belief::type(quantile(belief.posterior(), rng.uniform())));
    for (Example& answer : accept)
      answer.shift[1] = static_cast<float>(types[answer.person].agreeing.at(answer.features));
    for (Example& sent : transfer)
      for (std::size_t bin = 0; bin < kBinCount; ++bin)
        sent.shift[bin] =
            static_cast<float>(types[sent.person].keeping.at(sent.features) * kBinValues[bin]);
  }
};

void fitPrior(PartnerModel& model, const std::vector<Belief>& beliefs) {
  for (int pass = 0; pass < 8; ++pass) {
    std::vector<double> shares(model.prior.size(),
                               kUnseenShare / static_cast<double>(model.prior.size()));
    for (const Belief& belief : beliefs) {
      const std::vector<double> posterior = belief.posterior();
      for (std::size_t i = 0; i < shares.size(); ++i)
        shares[i] += (1 - kUnseenShare) * posterior[i] / static_cast<double>(beliefs.size());
    }
    model.prior = shares;
  }
}

void fitOfferTilt(PartnerModel& model, const Observations& validation) {
  std::pair<double, double> best{-HUGE_VAL, 0};
  for (const double tilt : {0.0, 0.02, 0.05, 0.1}) {
    model.offerTilt = tilt;
    double evidence = 0;
    for (const Belief& belief : beliefsAbout(validation, model)) evidence += belief.logEvidence();
    best = std::max(best, {evidence, tilt});
  }
  model.offerTilt = best.second;
}

}  // namespace

PartnerModel fitPartnerModel(const Observations& training, const Observations& validation,
                             std::uint64_t seed) {
  Rng rng(seed);
  PartnerModel model;
  model.prior.assign(kBiases * kBiases, 1.0 / (kBiases * kBiases));
  for (std::size_t i = 0; i < model.stepRates.size(); ++i)
    model.stepRates[i] = (training.steps.stepped[i] + 1) / (training.steps.asked[i] + 2);
  model.propose = fitNetwork(shapeFor(2), firstProposals(training, kMostProposalRows),
                             firstProposals(validation, kMostProposalRows / 4), rng.next());

  Typed taught{training.accept, training.transfer};
  Typed checked{validation.accept, validation.transfer};
  for (int round = 0; round < kRounds; ++round) {
    model.accept = fitNetwork(shapeWithHistory(2), taught.accept, checked.accept, rng.next());
    model.transfer =
        fitNetwork(shapeWithHistory(kBinCount), taught.transfer, checked.transfer, rng.next());
    if (round == 1) fitOfferTilt(model, validation);
    const std::vector<Belief> beliefs = beliefsAbout(training, model);
    fitPrior(model, beliefs);
    taught.draw(beliefs, rng);
    checked.draw(beliefsAbout(validation, model), rng);
  }
  return model;
}

}  // namespace trails
