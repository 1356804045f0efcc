#pragma once

#include <iosfwd>

#include "agents/agent.h"

namespace trails {

/// Plays `agent` as an exec: program, game after game, until `in` ends. Throws InputError for a
/// message that breaks the protocol.
void serveAgent(Agent& agent, std::istream& in, std::ostream& out);

}  // namespace trails
