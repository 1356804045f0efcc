#include "agents/learner/modelled_person.h"

#include "agents/seeded.h"
#include "learned/reputation.h"

namespace trails::learner {
namespace {

class ModelledPerson final : public Agent {
 public:
  explicit ModelledPerson(PeopleModelPtr people)
      : people_(std::move(people)), model_(people_->partner) {}

  void start(const View& /*view*/, std::uint64_t seed) override {
    seed_ = seed;
    type_ = Belief::type(quantile(model_.prior, Rng(deriveSeed(seed, "type")).uniform()));
    reputations_ = Reputations(people_->alpha);
  }
  void observe(const View& before, const Event& event) override {
    reputations_.observe(before.state, event);
  }

  std::optional<Offer> propose(const View& view) override {
    Rng rng = decisionRng(seed_, view);
    const State state = reputations_.shown(view.state);
    const Situation situation(state, view.seat);
    const Piles own(state, view.seat);
    const Piles partners(state, other(view.seat));
    std::array<Offer, kLanes> offers;
    std::array<Features, kLanes> rows;
    for (std::size_t i = 0; i < kLanes; ++i) {
      offers[i] = drawProposal(own, partners, rng);
      rows[i] = situation.with(offers[i], true);
    }
    std::array<Chances, kLanes> average;
    model_.propose.predict(rows, average);
    std::array<double, kLanes> weights{};
    for (std::size_t i = 0; i < kLanes; ++i)
      weights[i] = model_.proposalWeight(rows[i], average[i], type_.agreeing);
    const Offer& offer = offers[quantile(weights, rng.uniform())];
    return offer == Offer() ? std::nullopt : std::optional(offer);
  }

  bool respond(const View& view, const Offer& offer) override {
    const Features row = features(view, offer, false);
    return decisionRng(seed_, view)
        .chance(OddsRatio(type_.agreeing.at(row)).answer(model_.accept.predict(row))[1]);
  }

  ChipSet transfer(const View& view) override {
    const std::optional<Offer> deal = view.agreement();
    if (!deal || deal->give.empty()) return {};
    const Features row = features(view, *deal, view.state.agreement->proposer == view.seat);
    const Chances bins = OddsRatio(type_.keeping.at(row)).transfer(model_.transfer.predict(row));
    const Bundles parts = subsets(deal->give, 16);
    const auto shares = shareBins(Promise(view.state, view.seat, deal->give), parts);
    std::vector<double> weights;
    for (std::size_t i = 0; i < parts.size(); ++i)
      weights.push_back(bins[shares[i].bin] * shares[i].share);
    return parts[quantile(weights, decisionRng(seed_, view).uniform())];
  }

  std::optional<Square> move(const View& view) override {
    const double rate = model_.stepRates[StepCounts::occasion(view.state, view.seat)];
    return decisionRng(seed_, view).chance(rate) ? view.state.bestStep(view.seat) : std::nullopt;
  }

 private:
  Features features(const View& view, const Offer& deal, bool proposes) const {
    const State state = reputations_.shown(view.state);
    return Situation(state, view.seat, reputations_.conduct()).with(deal, proposes);
  }

  PeopleModelPtr people_;
  const PartnerModel& model_;
  std::uint64_t seed_ = 0;
  PartnerType type_;
  Reputations reputations_;
};

}  // namespace

std::unique_ptr<Agent> makeModelledPerson(PeopleModelPtr model) {
  return std::make_unique<ModelledPerson>(std::move(model));
}

}  // namespace trails::learner
