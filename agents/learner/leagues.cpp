#include "agents/learner/leagues.h"

#include <fmt/format.h>

#include "agents/sim/person.h"
#include "boards/designs.h"
#include "boards/shipped.h"

namespace trails::learner {
namespace {

/// Some of the other rules, so that the policy has seen each. Nothing is hidden: with hidden facts
/// the planner is shown the game that it thinks likeliest.
Setup varied(Setup setup, Rng& rng) {
  Rules& rules = setup.rules;
  rules.binding = rng.chance(0.5);
  rules.maxRounds = rng.chance(0.6) ? rng.between(1, 5) : 0;
  rules.moves = rules.maxRounds == 0 || rng.chance(0.5);
  rules.offersPerRound = rng.chance(0.5) ? rng.between(1, 6) : 2;
  rules.passEndsTalks = rng.chance(0.2);
  rules.offerCost = rng.chance(0.2) ? rng.between(1, 5) : 0;
  rules.partnerWeight = rng.chance(0.2) ? rng.between(-2, 4) / 4.0 : 0;
  return setup;
}

std::vector<ScenarioPtr> leagueBoards(std::uint64_t seed) {
  constexpr std::size_t kBoardsEach = 200;
  constexpr std::size_t kVariedEach = 25;
  constexpr std::size_t kStudyBoardsEach = 20;
  Rng rng(deriveSeed(seed, "rules"));
  std::vector<ScenarioPtr> boards;
  for (const char* design : {"co-dependent", "one-sided"}) {
    const std::vector<ScenarioPtr> made = generatedBoards(design, kBoardsEach, seed, "league");
    boards.insert(boards.end(), made.begin(), made.end());
    boards.insert(boards.end(), kStudyBoardsEach, loadScenario(design));
    for (std::size_t i = 0; i < kVariedEach; ++i)
      boards.push_back(makeScenario(varied(*made[i], rng)));
  }
  for (const char* design : {"one-shot", "hidden-goals"})
    for (const ScenarioPtr& board : generatedBoards(design, kVariedEach / 2, seed, "league")) {
      Setup setup = *board;
      setup.rules.hiddenChips = setup.rules.hiddenGoals = {};
      boards.push_back(makeScenario(setup));
    }
  return boards;
}

Member memberNamed(const std::string& spec, double weight, double games) {
  return {spec, agentFactory(spec), weight, games};
}

ChipSet drawSide(const Piles& piles, Rng& rng) {
  constexpr std::array<int, 16> kSpare{0, 0, 0, 0, 0, 0, 1, 1, 1, 2, 2, 3, 3, 4, 5, 6};
  const std::size_t part = rng.index(4);
  const int needed = part == 0 ? 0 : part == 1 ? rng.between(0, piles.needed()) : piles.needed();
  return piles.take(needed, kSpare[rng.index(kSpare.size())]);
}

/// A simulated person, half of whose offers are drawn at random. Real people offer all sorts of
/// things, and a policy can only judge the offers that it has met.
class Impulsive final : public Agent {
 public:
  void start(const View& view, std::uint64_t seed) override {
    rng_ = Rng(deriveSeed(seed, "impulses"));
    person_ = makeSimulatedPerson(profiles()[rng_.index(profiles().size())]);
    person_->start(view, seed);
  }
  void observe(const View& before, const Event& event) override { person_->observe(before, event); }

  std::optional<Offer> propose(const View& view) override {
    if (rng_.chance(0.5)) return person_->propose(view);
    if (rng_.index(5) == 0) return std::nullopt;
    const Offer offer{drawSide(Piles(view.state, view.seat), rng_),
                      drawSide(Piles(view.state, other(view.seat)), rng_)};
    return offer == Offer() ? std::nullopt : std::optional(offer);
  }
  bool respond(const View& view, const Offer& offer) override {
    return person_->respond(view, offer);
  }
  ChipSet transfer(const View& view) override { return person_->transfer(view); }
  std::optional<Square> move(const View& view) override { return person_->move(view); }

 private:
  std::unique_ptr<Agent> person_;
  Rng rng_;
};

/// A liar, one who pays slowly, and two who trust. An honest policy has most to fear from the liar.
/// One that may lie must also meet a partner who never forgives, or it lies too cheaply.
std::vector<Member> programs(bool honest) {
  std::vector<Member> league{memberNamed("defector", honest ? 12 : 5, honest ? 9 : 4),
                             memberNamed("cautious", 4, 4), memberNamed("fair", 5, 4),
                             memberNamed("purb", 4, 4)};
  if (!honest) league.push_back(memberNamed("grim", 14, 12));
  return league;
}

}  // namespace

std::vector<ScenarioPtr> generatedBoards(std::string_view design, std::size_t count,
                                         std::uint64_t seed, std::string_view purpose) {
  std::vector<ScenarioPtr> boards;
  for (std::size_t i = 0; i < count; ++i)
    boards.push_back(
        makeScenario(generateDesign(design, deriveSeed(deriveSeed(seed, purpose), i))));
  return boards;
}

Policy trainShippedPolicy(bool honest, std::size_t games, std::uint64_t seed,
                          const TrainingProgress& progress) {
  std::vector<Member> league = programs(honest);
  league.push_back(memberNamed("pal", honest ? 8 : 4, honest ? 3 : 1.5));
  league.push_back({"an impulsive person", [] { return std::make_unique<Impulsive>(); }, 10});
  for (const std::string profile : {"us", "lebanon", "israel"})
    league.push_back(memberNamed("sim:profile=" + profile, 24, 26));
  Policy policy = learn(Policy::untrained(honest, seed),
                        {league, leagueBoards(seed), games, seed, 1, progress});
  policy.provenance =
      fmt::format("trained on {} games against simulated people and programs", games);
  return policy;
}

}  // namespace trails::learner
