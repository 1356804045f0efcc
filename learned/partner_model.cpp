#include "learned/partner_model.h"

#include <algorithm>

#include "learned/reputation.h"

namespace trails {
namespace {

/// No choice counts as less likely than this, so that one surprise cannot rule a type out.
constexpr double kSurprise = 0.005;

ChipSet drawSide(const Piles& piles, Rng& rng) {
  constexpr std::array<int, 16> kSpare{0, 0, 0, 0, 0, 0, 1, 1, 1, 2, 2, 3, 3, 4, 5, 6};
  const std::size_t part = rng.index(4);
  const int needed = part == 0 ? 0 : part == 1 ? rng.between(0, piles.needed()) : piles.needed();
  return piles.take(needed, kSpare[rng.index(kSpare.size())]);
}

}  // namespace

OddsRatio::OddsRatio(double amount) {
  for (std::size_t bin = 0; bin < kBinCount; ++bin)
    factors_[bin] = std::exp(static_cast<float>(amount * kBinValues[bin]));
}

Chances OddsRatio::answer(const Chances& average) const {
  const float yes = average[1] * factors_.back();
  return {average[0] / (average[0] + yes), yes / (average[0] + yes)};
}

Chances OddsRatio::transfer(const Chances& average) const {
  Chances tilted;
  float total = 0;
  for (std::size_t bin = 0; bin < kBinCount; ++bin)
    total += tilted[bin] = average[bin] * factors_[bin];
  for (float& chance : tilted) chance /= total;
  return tilted;
}

double PartnerModel::proposalWeight(const Features& proposal, const Chances& average,
                                    const Bias& agreeing) const {
  const double favour = std::clamp(proposal[Feature::PartnerGain], -6.0F, 6.0F);
  return average[1] / average[0] * std::exp(static_cast<float>(offerTilt * agreeing.base * favour));
}

bool PartnerModel::wellFormed() const {
  const auto share = [](double x) { return x > 1e-12 && x <= 1; };
  return accept.wellFormed() && transfer.wellFormed() && propose.wellFormed() &&
         accept.classes == 2 && transfer.classes == kBinCount && propose.classes == 2 &&
         std::abs(offerTilt) <= 1 && prior.size() == kBiases * kBiases &&
         std::ranges::all_of(prior, share) && std::ranges::all_of(stepRates, share);
}

Offer drawProposal(const Piles& own, const Piles& partners, Rng& rng) {
  if (rng.index(5) == 0) return {};
  return {drawSide(own, rng), drawSide(partners, rng)};
}

std::array<Features, kLanes> amongRivals(const State& state, Seat proposer, const Offer& offer,
                                         Rng& rng) {
  const Situation situation(state, proposer);
  const Seat responder = other(proposer);
  const Piles own(state.players[proposer].chips, situation.need(proposer),
                  situation.need(responder));
  const Piles partners(state.players[responder].chips, situation.need(responder),
                       situation.need(proposer));
  std::array<Features, kLanes> group{situation.with(offer, true)};
  for (std::size_t i = 1; i < kLanes; ++i)
    group[i] = situation.with(drawProposal(own, partners, rng), true);
  return group;
}

Belief::Belief(const PartnerModel& model) : model_(&model) {}

void Belief::sawAnswer(const Features& offer, bool accepted) {
  const Chances average = model_->accept.predict(offer);
  for (std::size_t i = 0; i < kBiases; ++i)
    agreeing_[i] +=
        std::log(kSurprise + OddsRatio(biasAt(i).at(offer)).answer(average)[accepted ? 1 : 0]);
}

void Belief::sawTransfer(const Features& agreement, std::size_t bin) {
  const Chances average = model_->transfer.predict(agreement);
  for (std::size_t i = 0; i < kBiases; ++i)
    keeping_[i] += std::log(kSurprise + OddsRatio(biasAt(i).at(agreement)).transfer(average)[bin]);
}

void Belief::sawProposal(std::span<const Features> group) {
  std::array<Chances, kLanes> average;
  model_->propose.predict(group, average);
  for (std::size_t i = 0; i < kBiases; ++i) {
    double total = 0;
    for (std::size_t k = 0; k < group.size(); ++k)
      total += model_->proposalWeight(group[k], average[k], biasAt(i));
    agreeing_[i] +=
        std::log(kSurprise + model_->proposalWeight(group[0], average[0], biasAt(i)) / total);
  }
}

std::vector<double> Belief::posterior() const {
  const double evidence = logEvidence();
  std::vector<double> chances = model_->prior;
  for (std::size_t i = 0; i < chances.size(); ++i)
    chances[i] *= std::exp(agreeing_[i / kBiases] + keeping_[i % kBiases] - evidence);
  return chances;
}

double Belief::logEvidence() const {
  const double peak = std::ranges::max(agreeing_) + std::ranges::max(keeping_);
  double total = 0;
  for (std::size_t i = 0; i < model_->prior.size(); ++i)
    total += model_->prior[i] * std::exp(agreeing_[i / kBiases] + keeping_[i % kBiases] - peak);
  return peak + std::log(total);
}

}  // namespace trails
