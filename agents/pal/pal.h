#pragma once

#include <memory>

#include "agents/reasoner.h"
#include "learned/people_model.h"

namespace trails {

/// How many of its best offers PAL's hand trembles among. With no such limit, most of a hundred
/// candidates are often within reach of the best, and its offers are close to random.
inline constexpr std::size_t kPalTremblesAmong = 4;

/// PAL, the Personality Adaptive Learning agent of Haim, Gal, Gelfand and Kraus (2012).
std::unique_ptr<Reasoner> makePal(PeopleModelPtr model, std::size_t among = kPalTremblesAmong);

}  // namespace trails
