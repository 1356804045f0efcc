#pragma once

#include <array>
#include <memory>
#include <string>

#include "agents/agent.h"
#include "learned/features.h"

namespace trails {

/// What all simulated people share. It is fitted to people in two simpler games.
struct Reactions {
  // Log odds of keeping a promise, from repeated prisoner's dilemmas.
  double keepingOn = 3;    ///< For one who opened by keeping its word, and was never cheated.
  double lastLie = 1.5;    ///< Off, just after being cheated.
  double grudge = 4.5;     ///< Off, once cheated again and again. One lie earns half of it.
  double breakersGap = 4;  ///< Off, for one who opened by breaking its word.
  double habit = 1;  ///< Off, for each time in a row after the first that it took and did not pay.
  // The least share of a deal's gain that a person takes, from ultimatum games.
  double leastShare = 0.15;
  double leastShareSpread = 0.15;  ///< The standard deviation between people.
  double leastShareNoise = 0.05;   ///< The logistic scale, from one round to the next.
};

/// Those who play the training games, and those who meet the trained agent.
enum class Cohort : std::uint8_t { Training, Evaluation };

/// A cohort of simulated people. It imitates a few figures from the subjects of Haim, Gal, Gelfand
/// and Kraus (2012), and is no claim about a nation.
struct Profile {
  std::string name;
  PerRole published{};  ///< The subjects' reliability.
  PerRole keeping{};    ///< The log odds that a member opens by keeping its word.

  /// The subjects' reliability on offers that would free PAL. Only an evaluation cohort has it,
  /// and not for a dependent person, whose partner is free already.
  PerRole publishedFreeing{};
  /// Added to `keeping` for the log odds of handing a stranger its last chip. It is fitted where
  /// there is a figure, and assumed elsewhere.
  PerRole freeing{-2, -2, -2};
  Cohort cohort = Cohort::Training;
  Reactions reactions;
};

/// The shipped cohorts of "us", "lebanon" and "israel".
const std::array<Profile, 3>& profiles(Cohort cohort = Cohort::Training);
/// Throws InputError for any other name.
const Profile& profileNamed(const std::string& name, Cohort cohort = Cohort::Training);

/// Each game draws a new individual from the profile.
std::unique_ptr<Agent> makeSimulatedPerson(const Profile& profile);

}  // namespace trails
