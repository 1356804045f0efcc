#pragma once

#include <memory>

#include "agents/agent.h"

// The simple agents that others are measured against. `builtInAgents` says what each does.

namespace trails {

std::unique_ptr<Agent> makeRandom();
std::unique_ptr<Agent> makePassive();
std::unique_ptr<Agent> makeFair();
std::unique_ptr<Agent> makeDefector();
std::unique_ptr<Agent> makeTitForTat();

}  // namespace trails
