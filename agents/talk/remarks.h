#pragma once

#include "agents/talk/dealings.h"
#include "agents/talk/pricer.h"
#include "agents/talk/remark.h"
#include "engine/action.h"

namespace trails::talk {

/// What may be said with an action. Nothing in it follows from a fact that the rules hide.
Remarks remarksOn(const Action& action, const View& view, const Dealings& dealings);

/// A no that gives its reason, and the same reason as the answer to "why?".
Remark refusalFor(const Objection& objection);
Remark reasonFor(const Objection& objection);

/// The chips that the seat lacks for its goal, or none if the rules hide that from its partner.
ChipSet openNeed(const View& view);

}  // namespace trails::talk
