#pragma once

#include "coach/game/point.h"
#include "coach/game/shadow.h"

namespace trails::coach {

/// What to do in the decision that `view` awaits, and why. Empty if it awaits none of the seat's.
///
/// The action is the reasoner's first choice, with two exceptions. The reasoner does not read the
/// chat, so terms that the partner refused there are passed over, and terms that it agreed to are
/// weighed as a sure yes. And the game's last offer is accepted if the quoted figures favour it.
std::optional<Point> counsel(Shadow& shadow, const Transcript& transcript, const View& view);

/// Whether a deal that is not on the table is worth offering. With no shadow it goes by the scores
/// and the partner's record alone.
Point appraise(Shadow* shadow, const Transcript& transcript, const View& view, const Offer& deal);

}  // namespace trails::coach
