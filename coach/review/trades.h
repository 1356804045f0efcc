#pragma once

#include <optional>
#include <vector>

#include "coach/game/transcript.h"

namespace trails::coach {

/// What something did to a score.
struct ScoreChange {
  int before = 0;
  int after = 0;

  int gain() const { return after - before; }
};

/// A round's agreement or gift, and what came of it, from the seat's side.
struct Trade {
  std::size_t line = 0;  ///< Of its transfer, in the transcript.
  int round = 0;
  std::optional<Offer> promised;  ///< Empty for chips that were sent with no agreement.
  Offer sent;
  ScoreChange own;
  std::optional<ScoreChange> partner;  ///< Empty while the partner's score is hidden.
  bool freedSeat = false;              ///< It brought the last chips that the seat lacked.
  bool freedPartner = false;           ///< The same for the partner, as far as the seat can see.
  ChipSet lacking;                     ///< What the seat then lacked for the goal.

  /// Whether only the partner sent, and with no agreement.
  bool gift() const { return !promised && sent.give.empty(); }
  bool seatKeptWord() const { return !promised || sent.give.contains(promised->give); }
  bool partnerKeptWord() const { return !promised || sent.get.contains(promised->get); }
};

std::vector<Trade> tradesIn(const Transcript& transcript);

}  // namespace trails::coach
