#pragma once

#include <filesystem>
#include <memory>
#include <optional>
#include <set>
#include <string>

#include "learned/dataset.h"
#include "learned/policy.h"

namespace trails {

/// What a model was trained on.
struct Provenance {
  std::string source;  ///< The files, or the simulated population.
  std::uint64_t seed = 0;
  std::uint32_t games = 0;
  std::uint32_t people = 0;     ///< Seats that a person played.
  std::uint32_t simulated = 0;  ///< Seats that a simulated person played.

  bool anySimulated() const { return people == 0 || simulated > 0; }
  /// Such as "trained on 1200 games of simulated people (profile us)".
  std::string describe() const;
};

/// All that PAL and the planner have learned about a population.
struct PeopleModel {
  Provenance provenance;
  double alpha = 0;
  Network accept;
  Network transfer;
  Network goal;
  std::set<OfferKind> kinds;
  /// Equation 3's constant: the chips that a player may yet win.
  PerRole chipsToCome{};

  // From version 2 of the file.
  /// The chance that the person sends another chip before the game ends.
  std::optional<Network> pays;
  std::set<OfferPattern> patterns;  ///< See Observations.

  // From version 3.
  /// The planner's, adapted to these people: an honest one and a free one, or none.
  std::vector<Policy> policies;
};
using PeopleModelPtr = std::shared_ptr<const PeopleModel>;

std::string encode(const PeopleModel& model);
/// Throws InputError for bytes that are cut off, corrupt or of a newer version.
PeopleModel decodePeopleModel(const std::string& bytes, const std::string& file);
PeopleModelPtr loadPeopleModel(const std::filesystem::path& path);
/// "us", "lebanon", "israel" or "pooled".
PeopleModelPtr shippedModel(const std::string& culture);

}  // namespace trails
