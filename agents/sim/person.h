#pragma once

#include <array>
#include <memory>
#include <string>

#include "agents/agent.h"
#include "learned/features.h"

namespace trails {

/// A population of simulated people. It imitates three figures from one study's subjects, and is
/// no claim about a nation.
struct Profile {
  std::string name;
  /// People's reliability in the training games of Haim, Gal, Gelfand and Kraus (2012).
  PerRole published{};
  /// The log odds that an average member keeps a promise. Nothing else differs between profiles.
  PerRole keeping{};
};

const std::array<Profile, 3>& profiles();
/// Throws InputError for a name that is not "us", "lebanon" or "israel".
const Profile& profileNamed(const std::string& name);

/// Each game draws a new individual from the profile.
std::unique_ptr<Agent> makeSimulatedPerson(const Profile& profile);

}  // namespace trails
