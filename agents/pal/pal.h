#pragma once

#include <memory>
#include <optional>

#include "agents/reasoner.h"
#include "learned/people_model.h"

namespace trails {

/// PAL picks at random among the offers near its best. A model of version 1 knows no patterns of
/// offers and so has a hundred candidates: PAL then picks among this many at most.
inline constexpr std::size_t kPalTremblesAmong = 4;

struct PalSettings {
  std::optional<std::size_t> among;  ///< Limits how many of its best offers it picks among.
  /// A PAL that starts independent pays only out of what it has won, unless it is risky.
  bool risky = false;
};

/// PAL, the Personality Adaptive Learning agent of Haim, Gal, Gelfand and Kraus (2012).
std::unique_ptr<Reasoner> makePal(PeopleModelPtr model, const PalSettings& settings = {});

}  // namespace trails
