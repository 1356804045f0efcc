#pragma once

#include "lab/net/gate.h"
#include "lab/session/session.h"

// What the monitor is told: docs/lab-protocol.md describes it.

namespace trails::lab {

Json monitorStatus(const Session& session, const Gate& gate);
/// A running game as the status has it, but with all of its chat.
Json wholeGame(const Session& session, const StudyGame& game);
/// The subject's "page", "decision" and "question", as far as there are any.
Json placeOf(const Session& session, const Subject& subject);

}  // namespace trails::lab
