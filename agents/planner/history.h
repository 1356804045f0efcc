#pragma once

#include <array>
#include <optional>

#include "engine/event.h"
#include "learned/menu.h"

namespace trails::planner {

/// A deal from the planner's side, by what it is for: chips are only needed or spare.
struct Terms {
  int neededGiven = 0;
  int neededGot = 0;
  int spareGiven = 0;
  int spareGot = 0;

  static Terms of(const Offer& deal, const Need& mine, const Need& partners);
  /// Whether the partner gets at least as much, and gives no more.
  bool asGenerousAs(const Terms& that) const {
    return neededGiven >= that.neededGiven && neededGot <= that.neededGot &&
           spareGiven - spareGot >= that.spareGiven - that.spareGot;
  }
  bool operator==(const Terms&) const = default;
};

/// One player's transfers so far.
struct Payments {
  int kept = 0;  ///< Promises.
  int partKept = 0;
  int broken = 0;
  int lastChipsWithheld = 0;
  float lastShare = 1;  ///< Of the chips in its latest promise.
  int owed = 0;         ///< What that promise fell short by, less what it has sent since.
  int neededPaid = 0;
  int sparePaid = 0;
  int idle = 0;  ///< Rounds since it last sent a chip.

  void add(const ChipSet& promised, const ChipSet& sent, const Need& receiver);
};

/// What the planner remembers of a game. It tells one kind of partner from another by this alone.
/// An offer that is accepted changes it only with the transfer.
struct History {
  static constexpr std::size_t kRefusalsKept = 8;

  PerSeat<Payments> payments;
  PerSeat<bool> startedIndependent;

  int refusals = 0;     ///< Of the planner's offers, since the last agreement.
  int allRefusals = 0;  ///< In the whole game.
  int acceptances = 0;
  std::array<Terms, kRefusalsKept> refused{};  ///< The latest of `refusals`, in a ring.

  int partnersOffers = 0;
  int partnersPasses = 0;
  int passesInARow = 0;
  Terms firstOffer;  ///< The partner's.
  Terms lastOffer;
  bool lastOfferStands = false;  ///< No chips have changed hands since.
  bool repeatsItself = false;
  int earlySteps = 0;  ///< Those that the partner took when it could have waited.

  History() = default;
  explicit History(const State& start);

  /// Learns nothing from a default action.
  void observe(const View& before, const Event& event);
  void refuse(const Terms& offer);
  void transfer(Seat me, const std::optional<Agreement>& agreement, const Transferred& transfer,
                const PerSeat<Need>& needs);
};

PerSeat<Need> needsIn(const State& state);

}  // namespace trails::planner
