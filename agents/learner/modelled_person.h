#pragma once

#include <memory>

#include "agents/agent.h"
#include "learned/people_model.h"

namespace trails::learner {

/// Plays as the people that a model was fitted to. Each game draws a type of person afresh.
std::unique_ptr<Agent> makeModelledPerson(PeopleModelPtr model);

}  // namespace trails::learner
