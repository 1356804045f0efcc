#include "agents/social.h"

#include "agents/bargaining.h"
#include "agents/seeded.h"

namespace trails {
namespace {

class Social final : public Agent {
 public:
  explicit Social(const SocialWeights& weights) : weights_(weights) {}

  void start(const View& /*view*/, std::uint64_t seed) override { seed_ = seed; }

  std::optional<Offer> propose(const View& view) override {
    Rng rng = decisionRng(seed_, view);
    SoftChoice<std::optional<Offer>> choice(rng);
    choice.consider(std::nullopt, 0);
    forEachOffer(view, 8, [&](const Offer& offer, const Gains& gains) {
      if (gains.mine >= 0 && gains.theirs >= 0) choice.consider(offer, utility(gains));
    });
    return choice.chosen();
  }

  bool respond(const View& view, const Offer& offer) override {
    return decisionRng(seed_, view).chance(logistic(utility(gainsOf(view, offer))));
  }

  /// Weighs each part of its promise against what it expects the partner to send.
  ChipSet transfer(const View& view) override {
    const std::optional<Offer> deal = view.agreement();
    if (!deal) return {};
    Rng rng = decisionRng(seed_, view);
    SoftChoice<ChipSet> choice(rng);
    const double trust = view.partner().reliability;
    for (const ChipSet& part : subsets(deal->give, view.scenario().quick() ? kMaxBundles : 4))
      choice.consider(part, trust * utility(gainsOf(view, {part, deal->get})) +
                                (1 - trust) * utility(gainsOf(view, {part, {}})));
    return choice.chosen();
  }

  std::optional<Square> move(const View& view) override {
    return walkOrWait(view.state, view.seat);
  }

 private:
  double utility(const Gains& gains) const {
    return (gains.mine + weights_.joint * (gains.mine + gains.theirs) -
            weights_.inequality * std::abs(gains.mine - gains.theirs)) /
           weights_.noise;
  }

  SocialWeights weights_;
  std::uint64_t seed_ = 0;
};

}  // namespace

std::unique_ptr<Agent> makeSocial(const SocialWeights& weights) {
  return std::make_unique<Social>(weights);
}

}  // namespace trails
