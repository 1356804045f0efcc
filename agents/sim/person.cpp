#include "agents/sim/person.h"

#include <algorithm>

#include "agents/bargaining.h"
#include "agents/seeded.h"
#include "engine/text.h"

namespace trails {
namespace {

/// One individual's tastes. Amounts are in felt points: see `felt`.
struct Traits {
  double kindness = 0;     ///< The weight of the partner's gain.
  double envy = 0;         ///< The weight of the partner's gaining more.
  double demand = 0;       ///< What a deal must be worth before it is taken.
  double noise = 1;        ///< The temperature of choices.
  double honesty = 0;      ///< Added to the log odds of keeping a promise.
  double reciprocity = 0;  ///< How far those log odds follow the partner's reliability.
  double patience = 0;     ///< The chance of waiting, rather than walking, while it needs chips.

  static Traits draw(Rng rng) {
    return {0.3 * rng.uniform(),      0.7 * rng.uniform(), 2 + 2 * rng.normal(),
            1.5 + 3 * rng.uniform(),  1.3 * rng.normal(),  4 * rng.uniform(),
            0.4 + 0.6 * rng.uniform()};
  }
};

/// People feel a large gain less than in proportion, and a loss more than a gain.
double felt(int points) { return (points < 0 ? -30 : 20) * std::log1p(std::abs(points) / 20.0); }

/// The log odds against offering or asking for this many chips: mostly 1 to 4.
double oddness(const ChipSet& side) {
  return side.empty() ? 2.5 : 1.1 * std::max(0, side.total() - 3);
}

class SimulatedPerson final : public Agent {
 public:
  explicit SimulatedPerson(const PerRole& keeping) : keeping_(keeping) {}

  void start(const View& /*view*/, std::uint64_t seed) override {
    seed_ = seed;
    traits_ = Traits::draw(Rng(deriveSeed(seed, "traits")));
  }

  std::optional<Offer> propose(const View& view) override {
    Rng rng = decisionRng(seed_, view);
    SoftChoice<std::optional<Offer>> choice(rng);
    constexpr double kPassing = 3.5;  // Passing stands against some hundred offers.
    choice.consider(std::nullopt, kPassing);
    forEachOffer(view, 8, [&](const Offer& offer, const Gains& gains) {
      const double plausible = -std::log1p(std::exp(-felt(gains.theirs) / 4));
      // Past a point, one good deal looks much like another.
      const double appeal = 6 * std::tanh(worth(view, gains) / 6);
      choice.consider(offer, appeal + plausible - oddness(offer.give) - oddness(offer.get));
    });
    return choice.chosen();
  }

  bool respond(const View& view, const Offer& offer) override {
    constexpr double kSlip = 0.03;
    const double chance = logistic(worth(view, gainsOf(view, offer)));
    return decisionRng(seed_, view).chance(kSlip + (1 - 2 * kSlip) * chance);
  }

  ChipSet transfer(const View& view) override {
    const std::optional<Offer> deal = view.agreement();
    if (!deal) return {};
    Rng rng = decisionRng(seed_, view);
    const double trust = (view.partner().reliability + view.partner().lastReliability) / 2;
    const double odds = keeping_[roleOf(view.state, view.seat)] + traits_.honesty +
                        traits_.reciprocity * (trust - 0.5) - 0.15 * (deal->give.total() - 3);
    if (rng.chance(logistic(odds))) return deal->give;
    return rng.chance(logistic(odds + 0.5)) ? someOf(deal->give, 0.5, rng) : ChipSet();
  }

  std::optional<Square> move(const View& view) override {
    const double waiting =
        view.state.independent(view.seat) ? traits_.patience / 4 : traits_.patience;
    if (!lastChanceToStep(view.state, view.seat) && decisionRng(seed_, view).chance(waiting))
      return std::nullopt;
    return view.state.bestStep(view.seat);
  }

 private:
  /// The log odds of liking a deal. What a partner promises counts for less once it has cheated.
  double worth(const View& view, const Gains& gains) const {
    const double trust = view.partner().reliability;
    const double mine = felt(gains.mine) * (gains.mine > 0 ? trust : 1);
    const double theirs = felt(gains.theirs);
    const double grudge = 3 * traits_.reciprocity * (1 - trust);
    return (mine + traits_.kindness * trust * theirs - traits_.envy * std::max(0.0, theirs - mine) -
            traits_.demand - grudge) /
           traits_.noise;
  }

  PerRole keeping_;
  Traits traits_;
  std::uint64_t seed_ = 0;
};

}  // namespace

const std::array<Profile, 3>& profiles() {
  // The log odds are from `trails simulate --fit --games 3000 --seed 1`.
  static const std::array<Profile, 3> kProfiles{{
      {"us", {0.456, 0.10, 0.312}, {-0.94, -4.39, -2.13}},
      {"lebanon", {0.70, 0.64, 0.69}, {0.00, -0.90, -0.21}},
      {"israel", {0.46, 0.46, 0.46}, {-1.49, -1.87, -1.37}},
  }};
  return kProfiles;
}

const Profile& profileNamed(const std::string& name) {
  for (const Profile& profile : profiles())
    if (profile.name == lowerCase(name)) return profile;
  throw InputError("unknown profile " + inQuotes(name) + " (us, lebanon, israel)");
}

std::unique_ptr<Agent> makeSimulatedPerson(const Profile& profile) {
  return std::make_unique<SimulatedPerson>(profile.keeping);
}

}  // namespace trails
