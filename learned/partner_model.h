#pragma once

#include <array>
#include <vector>

#include "engine/random.h"
#include "learned/dataset.h"
#include "learned/menu.h"

// A model of people that can play in their place, for a planner to be adapted to. Networks say what
// an average person does, and a hidden type shifts their odds.

namespace trails {

/// One side of a type: a shift of the log odds, and a further one once the partner has been
/// cheated.
struct Bias {
  double base = 0;
  double whenCheated = 0;

  /// `features` are the partner's own, in which the other player's reliability is the partner's.
  double at(const Features& features) const {
    return base + whenCheated * (1 - (features[Feature::PartnerReliability] +
                                      features[Feature::PartnerLastReliability]) /
                                         2);
  }
};

inline constexpr std::size_t kBiases = 15;
/// The grid of biases, from unwilling and vengeful to eager and forgiving.
constexpr Bias biasAt(std::size_t index) {
  constexpr std::array<double, 5> kBases{-4, -1.5, 0, 1.5, 4};
  constexpr std::array<double, 3> kWhenCheated{-5, 0, 5};
  return {kBases[index / 3], kWhenCheated[index % 3]};
}

/// A partner's bias to agree, which shows in its answers and offers, and to keep its promises.
struct PartnerType {
  Bias agreeing;
  Bias keeping;
};

/// Shifts the log odds of each class by an amount times its value: 1 for accepting, and a bin's
/// reliability for a transfer.
class OddsRatio {
 public:
  explicit OddsRatio(double amount);

  Chances answer(const Chances& average) const;
  Chances transfer(const Chances& average) const;

 private:
  Chances factors_;
};

struct PartnerModel {
  Network accept;
  Network transfer;
  /// The odds that a proposal is a person's rather than one from `drawProposal`.
  Network propose;
  /// How far an agreeable type's offers favour the other player.
  double offerTilt = 0;
  /// The share of each type, at agreeing x kBiases + keeping.
  std::vector<double> prior;
  std::array<double, 3> stepRates{};  ///< By StepCounts::occasion.

  /// How much likelier than a drawn one this proposal is for a type, up to a constant.
  double proposalWeight(const Features& proposal, const Chances& average,
                        const Bias& agreeing) const;
  bool wellFormed() const;

  template <class Archive>
  void serialize(Archive& archive) {
    archive(accept, transfer, propose, offerTilt, prior, stepRates);
  }
};

/// A proposal from a broad fixed distribution. An empty one is a pass.
Offer drawProposal(const Piles& own, const Piles& partners, Rng& rng);
/// The features of `offer`, and then of proposals drawn to compare it with.
std::array<Features, kLanes> amongRivals(const State& state, Seat proposer, const Offer& offer,
                                         Rng& rng);

/// What one partner's choices so far say of its type, by Bayes' rule.
class Belief {
 public:
  /// The model must outlive it.
  explicit Belief(const PartnerModel& model);

  void sawAnswer(const Features& offer, bool accepted);
  void sawTransfer(const Features& agreement, std::size_t bin);
  /// `group` is from `amongRivals`.
  void sawProposal(std::span<const Features> group);

  /// The chance of each type, in the prior's order.
  std::vector<double> posterior() const;
  /// The log likelihood of all that was seen.
  double logEvidence() const;
  static PartnerType type(std::size_t index) {
    return {biasAt(index / kBiases), biasAt(index % kBiases)};
  }

 private:
  const PartnerModel* model_;
  std::array<double, kBiases> agreeing_{};  ///< Log likelihoods.
  std::array<double, kBiases> keeping_{};
};

/// The index at which the running sum of `weights` passes `share` of their total.
template <class Weights>
std::size_t quantile(const Weights& weights, double share) {
  double total = 0;
  for (const auto weight : weights) total += weight;
  double left = share * total;
  std::size_t found = 0;
  for (std::size_t i = 0; i < weights.size() && left >= 0; left -= weights[i++])
    if (weights[i] > 0) found = i;
  return found;
}

}  // namespace trails
