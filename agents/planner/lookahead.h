#pragma once

#include <span>
#include <vector>

#include "agents/planner/position.h"
#include "agents/reasoner.h"

namespace trails::planner {

/// The chance of each way to deliver, from the partner network's outputs.
std::array<double, kDeliveries> deliveryChances(std::span<const float> outputs,
                                                const Deliveries& ways);

/// Values actions by looking one deal ahead: the chance that the partner accepts, the chance of
/// each way in which it may deliver, and the learned value of the position that each leads to. The
/// policy must outlive it.
class Lookahead {
 public:
  Lookahead(const Policy& policy, bool honest) : policy_(policy), honest_(honest) {}

  /// A Choice for each action, in order, but for offers whose chance of a yes, or of any payment,
  /// is under `leastChance`.
  std::vector<Choice> weigh(const Position& position, std::span<const Action> actions,
                            double leastChance = 0);
  /// The planner's ranking of the actions that `menuAt` gave, best first. One that leads the menu's
  /// first by too little to be taken is given that one's score.
  std::vector<Choice> rank(const Position& position, std::span<const Action> menu);
  /// The payoff to expect from a position in which it has nothing to decide, or has yet to choose.
  double value(const Position& position);

 private:
  struct Deal;
  /// A position whose value is wanted.
  struct Leaf {
    double payoff = 0;
    std::optional<std::size_t> row;  ///< Empty if the payoff is final.
  };

  std::vector<Deal> forecast(const Position& position, std::span<const Action> actions);
  void addOutcomes(const Position& position, Deal& deal);
  Choice choiceOf(const Position& position, const Deal& deal) const;
  Leaf leaf(const Position& position);
  double valueOf(const Position& position, const Leaf& leaf) const;

  const Policy& policy_;
  bool honest_;
  std::vector<float> rows_;
  DenseNetwork::Pass pass_;
};

}  // namespace trails::planner
