#pragma once

#include <memory>

#include "agents/agent.h"

namespace trails {

/// A reconstruction of PURB (Gal, Kraus and others), whose exact rules are not published. The
/// unreliable variant also breaks half of its promises at random.
std::unique_ptr<Agent> makePurb(bool unreliable);

}  // namespace trails
