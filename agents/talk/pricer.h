#pragma once

#include <optional>

#include "agents/agent.h"
#include "agents/talk/commitments.h"
#include "agents/talk/dealings.h"

namespace trails::talk {

/// Why an agent turns an offer down.
struct Objection {
  enum class Ground : std::uint8_t {
    Lacks,      ///< It does not hold the chips.
    Needs,      ///< It would accept with more of the chips that it needs.
    TooLittle,  ///< It would accept with more chips of any kind.
    TooMany,    ///< It would accept a smaller trade, and no higher price that was tried.
    Other,      ///< It would accept only quite another trade.
    // With the rest, it would accept no trade that was tried.
    NoGain,
    Owed,
    NoTrade,
  };
  Ground ground = Ground::NoTrade;
  Offer offer;
  ChipSet chips;                 ///< Those that it holds, needs or is owed.
  std::optional<Offer> counter;  ///< The nearest terms that it would accept.
};

/// Finds an agent's prices and reasons by asking it what it would do with offers that nobody has
/// made. Offers are from its side. Use it only during the talks, when no choice is sealed.
class Pricer {
 public:
  Pricer(Agent& player, const View& view, const Commitments& commitments)
      : player_(player), view_(view), commitments_(commitments) {}

  /// Whether it would accept the offer from its partner now.
  bool accepts(const Offer& offer) const;
  /// The trade that it would propose if it were its turn, unless it has said no to that.
  std::optional<Offer> proposal() const;

  /// Terms that it accepts for handing over `wanted`, or else some of it. They start at one chip
  /// for one. With `in`, it asks for that colour.
  std::optional<Offer> priceOf(const ChipSet& wanted, std::optional<Color> in = {}) const;
  /// Terms that it accepts for getting `offered`, or else some of it.
  std::optional<Offer> bidFor(const ChipSet& offered, std::optional<Color> in = {}) const;
  /// Terms that it accepts, of as many chips each way, and else those that it would propose. The
  /// smallest come first.
  std::optional<Offer> anyTrade() const;
  /// The same terms for one chip less, if it accepts that.
  std::optional<Offer> lowered(const Offer& terms) const;

  /// To an offer that it does not accept.
  Objection objectionTo(const Offer& offer, const Dealings& dealings) const;

  /// The chips that `giver` would most usefully hand over, at most `count`: those that the other
  /// needs, and then spare ones.
  ChipSet firstChips(Seat giver, int count) const;
  /// How many of `giver`'s chips the other needs.
  int needed(Seat giver) const;

 private:
  std::optional<Offer> withMoreAsked(const Offer& offer) const;
  std::optional<Offer> withLessGiven(const Offer& offer) const;

  Agent& player_;
  const View& view_;
  const Commitments& commitments_;
};

}  // namespace trails::talk
