#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "engine/state.h"

namespace trails {

// The design of the boards in Haim, Gal, Gelfand and Kraus (2012).
inline constexpr int kStudyWidth = 7;
inline constexpr int kStudyHeight = 5;
inline constexpr int kStudySteps = 8;
inline constexpr int kStudyChips = 24;
inline constexpr int kStudyMissing = 3;

/// Who needs whom at the start. On a generated one-sided board, seat 0 is the independent one.
enum class Dependence : std::uint8_t { CoDependent, OneSided, Independent };
/// "co-dependent", "one-sided" or "independent".
std::string_view name(Dependence condition);
/// Throws InputError for any other name.
Dependence parseDependence(std::string_view name);
Dependence dependenceOf(const Scenario& scenario);

/// An exchange, from seat 0's side, after which both can reach their goals. Where paths are
/// tabulated it is one of the fewest chips; elsewhere only each player's best route is tried.
std::optional<Offer> freeingExchange(const State& state);

/// The ways in which a scenario departs from the study's design for `condition`.
std::vector<std::string> checkStudyConstraints(const Scenario& scenario, Dependence condition);

}  // namespace trails
