#pragma once

#include <memory>

#include "agents/reasoner.h"
#include "learned/people_model.h"

namespace trails {

/// PAL, the Personality Adaptive Learning agent of Haim, Gal, Gelfand and Kraus (2012).
std::unique_ptr<Reasoner> makePal(PeopleModelPtr model);

}  // namespace trails
