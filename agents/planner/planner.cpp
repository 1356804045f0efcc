#include "agents/planner/planner.h"

#include <algorithm>

#include "agents/planner/lookahead.h"
#include "agents/planner/menu.h"
#include "agents/seeded.h"
#include "engine/text.h"

namespace trails {
namespace {

constexpr int kFewestSamples = 16;

class Planner final : public Reasoner {
 public:
  Planner(PolicyPtr policy, const PlannerSettings& settings)
      : policy_(std::move(policy)),
        honest_(settings.honest || policy_->honest),
        samples_(static_cast<std::size_t>(std::max(settings.samples, kFewestSamples))),
        lookahead_(*policy_, honest_) {}

  void start(const View& view, std::uint64_t seed) override {
    seed_ = seed;
    history_ = planner::History(view.state);
  }
  void observe(const View& before, const Event& event) override { history_.observe(before, event); }

  std::vector<Choice> choices(const View& view, std::size_t most) override {
    const planner::Position position(view, history_);
    Rng rng = decisionRng(seed_, view);
    return bestFirst(lookahead_.rank(position, planner::menuAt(position, honest_, samples_, rng)),
                     most);
  }
  std::optional<Choice> weigh(const View& view, const Action& action) override {
    if (std::holds_alternative<Move>(action))
      if (std::optional<Choice> ranked = Reasoner::weigh(view, action)) return ranked;
    return lookahead_.weigh({view, history_}, {&action, 1}).front();
  }

  std::string provenance() const override { return printable(clipped(policy_->provenance, 400)); }
  bool learnedFromSimulated() const override { return policy_->simulated; }

 private:
  PolicyPtr policy_;
  bool honest_;
  std::size_t samples_;
  planner::Lookahead lookahead_;
  planner::History history_;
  std::uint64_t seed_ = 0;
};

}  // namespace

std::unique_ptr<Reasoner> makePlanner(PolicyPtr policy, const PlannerSettings& settings) {
  return std::make_unique<Planner>(std::move(policy), settings);
}

}  // namespace trails
