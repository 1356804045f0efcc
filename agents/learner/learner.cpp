#include "agents/learner/learner.h"

#include <tbb/enumerable_thread_specific.h>
#include <tbb/parallel_for.h>
#include <tbb/parallel_invoke.h>

#include <numbers>
#include <numeric>

#include "agents/learner/fitter.h"
#include "agents/match.h"

namespace trails::learner {
namespace {

constexpr std::size_t kGamesABatch = 64;
/// How often an example is learned from, on average.
constexpr std::size_t kValueReplays = 6;
constexpr std::size_t kDealReplays = 16;
/// The examples kept of each member. Values grow stale as the policy changes, and deals do not.
constexpr std::size_t kValuesKept = 60'000;
constexpr std::size_t kDealsKept = 100'000;

/// An index, with a chance in proportion to its weight.
std::size_t drawIndex(const std::vector<double>& weights, Rng& rng) {
  double left = rng.uniform() * std::accumulate(weights.begin(), weights.end(), 0.0);
  std::size_t found = 0;
  for (std::size_t i = 0; i < weights.size() && left >= 0; left -= weights[i++])
    if (weights[i] > 0) found = i;
  return found;
}

/// The latest examples from each member of the league.
template <class Example>
class Memory {
 public:
  Memory(const std::vector<Member>& league, std::size_t capacity)
      : league_(league), capacity_(capacity), kept_(league.size()), seen_(league.size()) {}

  void add(std::size_t member, const std::vector<Example>& examples) {
    for (const Example& example : examples) {
      if (const std::size_t place = seen_[member]++; place < capacity_)
        kept_[member].push_back(example);
      else
        kept_[member][place % capacity_] = example;
    }
    fresh_ += examples.size();
  }

  /// Calls `step` with enough random batches to replay each new example that many times.
  template <class Step>
  void replay(std::size_t times, Rng rng, Step step) {
    std::vector<double> weights;
    for (std::size_t member = 0; member < league_.size(); ++member)
      weights.push_back(kept_[member].empty() ? 0 : league_[member].weight);
    std::vector<const Example*> batch(kRowsAStep);
    for (std::size_t rows = 0; rows < times * fresh_; rows += kRowsAStep) {
      for (const Example*& example : batch) {
        const std::vector<Example>& kept = kept_[drawIndex(weights, rng)];
        example = &kept[rng.index(kept.size())];
      }
      step(batch);
    }
    fresh_ = 0;
  }

 private:
  const std::vector<Member>& league_;
  std::size_t capacity_;
  std::vector<std::vector<Example>> kept_;
  std::vector<std::size_t> seen_;
  std::size_t fresh_ = 0;
};

class Learner {
 public:
  Learner(Policy policy, const Curriculum& curriculum)
      : curriculum_(curriculum),
        policy_(std::move(policy)),
        values_(curriculum.league, kValuesKept),
        deals_(curriculum.league, kDealsKept),
        valueFitter_(policy_.value),
        partnerFitter_(policy_.partner),
        played_(curriculum.league.size()),
        forfeited_(curriculum.league.size()) {
    for (const Member& member : curriculum.league) shares_.push_back(member.games);
  }

  Policy run() {
    for (std::size_t first = 0; first < curriculum_.games; first += kGamesABatch) {
      if (curriculum_.progress) curriculum_.progress(first, curriculum_.games);
      // From 1 at the start to 0 at the end.
      const double youth = (1 + std::cos(std::numbers::pi * static_cast<double>(first) /
                                         static_cast<double>(curriculum_.games))) /
                           2;
      const double vigour = curriculum_.vigour * youth;
      playBatch(first, {.temperature = 0.015 + 0.08 * vigour, .whim = 0.06 + 0.14 * vigour});
      fit(deriveSeed(deriveSeed(curriculum_.seed, "replay"), first), 2e-5 + 1.5e-3 * vigour);
    }
    if (curriculum_.progress) curriculum_.progress(curriculum_.games, curriculum_.games);
    return policy_;
  }

 private:
  struct Played {
    std::size_t member = 0;
    bool forfeit = false;
    Experience experience;
  };

  Played play(std::size_t game, const Exploration& exploration) {
    Rng rng(deriveSeed(deriveSeed(curriculum_.seed, "game"), game));
    Played played{drawIndex(shares_, rng)};
    const ScenarioPtr& board = curriculum_.boards[rng.index(curriculum_.boards.size())];
    const ScenarioPtr scenario = board->withFirstProposer(kSeats[rng.index(2)]);
    const Seat seat = kSeats[rng.index(2)];

    std::vector<std::unique_ptr<Agent>>& partners = partners_.local();
    partners.resize(curriculum_.league.size());
    std::unique_ptr<Agent>& partner = partners[played.member];
    if (!partner) partner = curriculum_.league[played.member].make();
    const std::unique_ptr<Agent> trainee = makeTrainee(policy_, exploration, played.experience);
    PerSeat<Agent*> agents;
    agents[seat] = trainee.get();
    agents[other(seat)] = partner.get();
    played.forfeit = Match(*scenario, agents, rng.next() & kSeedMask).play().forfeits[other(seat)];
    return played;
  }

  void playBatch(std::size_t first, const Exploration& exploration) {
    std::vector<Played> batch(std::min(kGamesABatch, curriculum_.games - first));
    tbb::parallel_for(std::size_t{0}, batch.size(),
                      [&](std::size_t i) { batch[i] = play(first + i, exploration); });
    for (const Played& game : batch) {
      // What it wins from a partner who has forfeited says nothing of that partner's play.
      if (!game.forfeit) values_.add(game.member, game.experience.values);
      deals_.add(game.member, game.experience.deals);
      countGame(game);
    }
  }

  void countGame(const Played& game) {
    constexpr int kFewestGamesToJudge = 20;
    const int played = ++played_[game.member];
    const int forfeited = forfeited_[game.member] += game.forfeit ? 1 : 0;
    if (played >= kFewestGamesToJudge && 2 * forfeited > played)
      throw Error(curriculum_.league[game.member].name + " forfeited " + std::to_string(forfeited) +
                  " of its first " + std::to_string(played) +
                  " games: `trails agents check` shows why");
  }

  void fit(std::uint64_t seed, double rate) {
    tbb::parallel_invoke(
        [&] {
          values_.replay(kValueReplays, Rng(seed),
                         [&](const auto& batch) { valueFitter_.step(batch, rate); });
        },
        [&] {
          deals_.replay(kDealReplays, Rng(~seed),
                        [&](const auto& batch) { partnerFitter_.step(batch, rate); });
        });
  }

  const Curriculum& curriculum_;
  Policy policy_;
  Memory<ValueExample> values_;
  Memory<DealExample> deals_;
  Fitter valueFitter_;
  Fitter partnerFitter_;
  std::vector<double> shares_;
  std::vector<int> played_;
  std::vector<int> forfeited_;
  tbb::enumerable_thread_specific<std::vector<std::unique_ptr<Agent>>> partners_;
};

}  // namespace

Policy learn(Policy policy, const Curriculum& curriculum) {
  return Learner(std::move(policy), curriculum).run();
}

}  // namespace trails::learner
