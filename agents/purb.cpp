#include "agents/purb.h"

#include "agents/bargaining.h"
#include "agents/seeded.h"

namespace trails {
namespace {

class Purb final : public Agent {
 public:
  explicit Purb(bool unreliable) : unreliable_(unreliable) {}

  void start(const View& /*view*/, std::uint64_t seed) override {
    seed_ = seed;
    helpful_ = 1;
    proposals_ = 2;
  }

  /// Helpfulness is the share of the partner's turns in which it offered PURB a gain.
  void observe(const View& before, const Event& event) override {
    if (const auto* pass = std::get_if<Passed>(&event); pass && pass->seat != before.seat)
      ++proposals_;
    if (const auto* made = std::get_if<Offered>(&event); made && made->seat != before.seat) {
      ++proposals_;
      if (gainsOf(before, made->offer.flipped()).mine > 0) ++helpful_;
    }
  }

  std::optional<Offer> propose(const View& view) override {
    Rng rng = decisionRng(seed_, view);
    SoftChoice<std::optional<Offer>> choice(rng);
    choice.consider(std::nullopt, 0);
    // A dependent PURB must make it worth the partner's while, and an independent one its own.
    const int mostChips =
        view.state.independent(view.seat) == view.state.independent(other(view.seat)) ? 4 : 6;
    forEachOffer(view, mostChips, [&](const Offer& offer, const Gains& gains) {
      if (gains.mine > 0 && gains.theirs > 0)
        choice.consider(offer, utility(view, offer, gains) / kNoise);
    });
    return choice.chosen();
  }

  bool respond(const View& view, const Offer& offer) override {
    const Gains gains = gainsOf(view, offer);
    return gains.mine >= 0 && utility(view, offer, gains) > 0;
  }

  /// It keeps its word to a reliable partner, and for longer while it needs that partner.
  ChipSet transfer(const View& view) override {
    Rng rng = decisionRng(seed_, view);
    if (unreliable_ && rng.chance(0.5)) return keepPromiseTo(view, 0.5 * rng.uniform());
    const double trust = view.partner().reliability;
    const double enough = view.state.independent(view.seat) ? 0.8 : 0.55;
    return keepPromiseTo(view, trust >= enough ? 1 : trust / 2);
  }

  std::optional<Square> move(const View& view) override {
    return walkOrWait(view.state, view.seat);
  }

 private:
  static constexpr double kNoise = 3;  ///< Points.

  /// Its own expected gain, and the partner's in so far as the partner has been cooperative.
  double utility(const View& view, const Offer& offer, const Gains& gains) const {
    const double trust = view.partner().reliability;
    const double cooperative = trust * helpful_ / proposals_;
    const int ifCheated =
        view.state.scoreAfter(view.seat, {offer.give, {}}) - view.state.score(view.seat);
    return trust * gains.mine + (1 - trust) * ifCheated + 0.5 * cooperative * gains.theirs;
  }

  bool unreliable_;
  std::uint64_t seed_ = 0;
  int helpful_ = 0;
  int proposals_ = 0;
};

}  // namespace

std::unique_ptr<Agent> makePurb(bool unreliable) { return std::make_unique<Purb>(unreliable); }

}  // namespace trails
