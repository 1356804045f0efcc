#include "agents/learner/learner.h"

#include <tbb/enumerable_thread_specific.h>
#include <tbb/parallel_for.h>
#include <tbb/parallel_invoke.h>
#include <tbb/task_arena.h>

#include <numbers>

#include "agents/learner/trainee.h"
#include "agents/match.h"
#include "agents/planner/lookahead.h"
#include "learned/adam.h"

namespace trails::learner {
namespace {

constexpr std::size_t kGamesABatch = 64;
constexpr std::size_t kRowsAStep = 256;
/// How often an example is learned from, on average.
constexpr std::size_t kValueReplays = 6;
constexpr std::size_t kDealReplays = 16;
/// The examples kept of each member. Values grow stale as the policy changes, and deals do not.
constexpr std::size_t kValuesKept = 60'000;
constexpr std::size_t kDealsKept = 100'000;
constexpr double kWeightDecay = 0.02;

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
        const std::vector<Example>& kept = kept_[quantile(weights, rng.uniform())];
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

/// The gradient of the squared error by the value network's outputs.
void lossGradient(const ValueExample& example, std::span<const float> outputs,
                  std::span<float> gradient) {
  gradient[0] = outputs[0] - example.gain;
}

/// The gradient of the log loss by the partner network's outputs.
void lossGradient(const DealExample& example, std::span<const float> outputs,
                  std::span<float> gradient) {
  if (example.accepted)
    gradient[0] = static_cast<float>(logistic(outputs[0]) - (*example.accepted ? 1 : 0));
  if (!example.delivered) return;
  const auto chances = planner::deliveryChances(outputs, example.ways);
  for (std::size_t way = 0; way < chances.size(); ++way)
    gradient[1 + way] = static_cast<float>(chances[way] - (way == *example.delivered ? 1 : 0));
}

/// Fits one network by Adam. The network must outlive it.
class Fitter {
 public:
  explicit Fitter(DenseNetwork& network)
      : network_(network), exact_(weights().cast<double>()), adam_(exact_.size(), 1e-6) {}

  template <class Example>
  void step(const std::vector<const Example*>& batch, double rate) {
    constexpr std::size_t kOutputs = DenseNetwork::kOutputs;
    rows_.clear();
    for (const Example* example : batch)
      rows_.insert(rows_.end(), example->inputs.begin(), example->inputs.end());
    network_.forward(rows_, pass_);
    std::vector<float> byOutputs(pass_.outputs.size());
    for (std::size_t row = 0; row < batch.size(); ++row)
      lossGradient(*batch[row], pass_.row(row),
                   std::span(byOutputs).subspan(row * kOutputs, kOutputs));
    const std::vector<float> gradient = network_.backward(rows_, pass_, byOutputs);
    exact_ *= 1 - rate * kWeightDecay;
    adam_.step(exact_, Eigen::ArrayXf::Map(gradient.data(), exact_.size()).cast<double>(), rate);
    weights() = exact_.cast<float>();
  }

 private:
  Eigen::Map<Eigen::ArrayXf> weights() {
    return {network_.weights().data(), std::ssize(network_.weights())};
  }

  DenseNetwork& network_;
  Eigen::ArrayXd exact_;  ///< Eigen's root of a float differs between processors.
  Adam<double> adam_;
  std::vector<float> rows_;
  DenseNetwork::Pass pass_;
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
      const double vigour = curriculum_.fromScratch ? youth : youth / 2;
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
    Played played{quantile(shares_, rng.uniform())};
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
  // A caller may hold a lock, so this thread must not take up that caller's other tasks.
  return tbb::this_task_arena::isolate(
      [&] { return Learner(std::move(policy), curriculum).run(); });
}

}  // namespace trails::learner
