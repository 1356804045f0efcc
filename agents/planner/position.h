#pragma once

#include <algorithm>
#include <array>

#include "agents/planner/history.h"
#include "learned/policy.h"

namespace trails::planner {

using PositionInputs = std::array<float, Policy::kPositionInputs>;
using DealInputs = std::array<float, Policy::kPositionInputs + Policy::kDealInputs>;

/// A state and its history, from the planner's side. It has no colours and no squares in it, so
/// one policy fits every board.
class Position {
 public:
  Position(const View& view, const History& history);

  const View& view() const { return view_; }
  const State& state() const { return view_.state; }
  Seat me() const { return view_.seat; }
  Seat partner() const { return other(view_.seat); }
  const Need& need(Seat seat) const { return needs_[seat]; }
  /// The chips that the seat could hand over.
  Piles piles(Seat giver) const;

  /// Rounds since a chip last changed hands.
  int idleRounds() const {
    return std::min(history_.payments[me()].idle, history_.payments[partner()].idle);
  }

  /// The planner's payoff if the game ended now.
  double payoff() const;
  /// Whether that is sure to be its payoff at the end.
  bool settled() const;
  /// The points in which values are counted: 50 under the default rules.
  double unit() const;

  // What the planner's action leads to.
  Position afterPass() const;
  /// In the Respond phase, the partner's offer is refused; otherwise this one of the planner's.
  Position afterRefusal(const Offer& deal) const;
  Position afterTransfer(const std::optional<Agreement>& agreement, const ChipSet& sent,
                         const ChipSet& received) const;
  /// Before the partner's move is shown.
  Position afterMove(const std::optional<Square>& to) const;

  /// For the value network.
  PositionInputs inputs() const;
  /// For the partner network: the same from an offer until its transfer, with room for a deal.
  DealInputs table() const;
  DealInputs withDeal(DealInputs table, const Offer& deal, bool iPropose) const;

 private:
  View view_;
  History history_;
  PerSeat<Need> needs_;
  bool moved_ = false;
};

/// The ways to deliver a promise that the planner tells apart.
enum class Delivery : std::uint8_t { All, Nothing, AllButOne, Half, Token };
inline constexpr std::size_t kDeliveries = 5;

/// The chips that each way stands for, for one promise. Small promises have fewer ways.
class Deliveries {
 public:
  Deliveries(const ChipSet& promise, const Need& receiver);

  const ChipSet& operator[](std::size_t way) const { return chips_[way]; }
  /// False for a way whose chips are those of an earlier one.
  bool distinct(std::size_t way) const;
  /// The distinct way that is most like sending these chips.
  std::size_t nearest(const ChipSet& sent) const;

 private:
  ChipSet missing_;
  std::array<ChipSet, kDeliveries> chips_;
};

}  // namespace trails::planner
