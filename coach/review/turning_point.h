#pragma once

#include <optional>
#include <string_view>
#include <vector>

#include "coach/game/principle.h"
#include "coach/review/decisions.h"
#include "coach/review/trades.h"

namespace trails::coach {

/// What decided a game for a seat. All but `Mistake` rest on what happened, and on no model.
struct TurningPoint {
  enum class Kind : std::uint8_t {
    Breakthrough,  ///< The trade that gained the most.
    FreedUnpaid,   ///< The seat sent the partner's last chips, and was not paid.
    FreedEarly,    ///< It sent them while it still lacked some of its own.
    Unpaid,
    Overpaid,
    BrokeWord,    ///< The seat did, and was sent nothing more.
    MissedOffer,  ///< It rejected more than it ended with.
    WastedSteps,
    EndedEarly,  ///< By staying, although the partner had been paying.
    Mistake,     ///< A choice that the reasoner holds to be clearly worse than another.
    // No one moment decided these.
    NeverOffered,
    NeverAgreed,
    NeverPaid,
    NeverGained,
  };
  /// How the coach's advice on that decision turned out.
  enum class Advised : std::uint8_t {
    Nothing,
    Well,
    Wrongly,
    Doubtfully,  ///< It was followed into a setback, but the other choice might have been no
                 ///< better.
    Otherwise,   ///< It was not followed.
    TooTimidly,  ///< It was against the trade that won the game.
  };

  Kind kind = Kind::NeverGained;
  std::optional<int> round;
  Principle lesson = Principle::Leverage;
  std::optional<Trade> trade;
  std::optional<PastDecision> decision;  ///< The seat's choice that led to it.
  /// By the rules alone, the seat's score had it gone the other way: without the trade or the
  /// steps, with the promise or the offer kept, or with the chips that it lacked.
  int otherScore = 0;
  bool endedGame = false;  ///< A `Mistake` was the stay that ended the game.
  Advised advised = Advised::Nothing;

  bool coachWasWrong() const {
    return advised == Advised::Wrongly || advised == Advised::TooTimidly;
  }
};
/// Such as "freed_unpaid".
std::string_view name(TurningPoint::Kind kind);

/// `end` is the seat's view after the transcript's last line.
TurningPoint turningPointOf(const Transcript& transcript, const View& end,
                            const std::vector<Trade>& trades,
                            const std::vector<PastDecision>& decisions);

}  // namespace trails::coach
