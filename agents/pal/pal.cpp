#include "agents/pal/pal.h"

#include <algorithm>

#include "agents/pal/solver.h"
#include "agents/seeded.h"
#include "learned/reputation.h"

namespace trails {
namespace {

/// PAL proposes at random among the offers that are within this many points of the best.
constexpr double kTremble = 10;

class Pal final : public Reasoner {
 public:
  Pal(PeopleModelPtr model, std::size_t among) : model_(std::move(model)), among_(among) {}

  void start(const View& /*view*/, std::uint64_t seed) override {
    seed_ = seed;
    reputations_ = Reputations(model_->alpha);
  }
  void observe(const View& before, const Event& event) override {
    reputations_.observe(before.state, event);
  }

  std::optional<Offer> propose(const View& view) override {
    std::vector<Choice> near = choices(view, among_);
    if (std::holds_alternative<Pass>(near.front().action)) return std::nullopt;
    const double best = near.front().expectedScore;
    std::erase_if(near, [&](const Choice& choice) {
      return std::holds_alternative<Pass>(choice.action) || choice.expectedScore < best - kTremble;
    });
    return std::get<Propose>(near[decisionRng(seed_, view).index(near.size())].action).offer;
  }

  std::vector<Choice> choices(const View& view, std::size_t most) override {
    return bestFirst(pal::solve(*model_, {view.seat, reputations_.shown(view.state)}), most);
  }
  std::string provenance() const override { return model_->provenance.describe(); }

 private:
  PeopleModelPtr model_;
  std::size_t among_;
  Reputations reputations_;
  std::uint64_t seed_ = 0;
};

}  // namespace

std::unique_ptr<Reasoner> makePal(PeopleModelPtr model, std::size_t among) {
  return std::make_unique<Pal>(std::move(model), among);
}

}  // namespace trails
