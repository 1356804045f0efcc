#pragma once

#include <memory>
#include <string>

#include "engine/paths.h"

namespace trails {

/// The most chips of one colour that a player may start with.
inline constexpr int kMaxStartingChips = 255;

struct PlayerSetup {
  Square start;
  Square goal;
  ChipSet chips;
  bool operator==(const PlayerSetup&) const = default;
};

/// What a scenario file says.
struct Setup {
  std::string name;
  Palette palette;
  Board board;
  PerSeat<PlayerSetup> players;
  Rules rules;
  bool operator==(const Setup&) const = default;
};

class Scenario;
using ScenarioPtr = std::shared_ptr<const Scenario>;

/// A valid set-up with its path tables. Building one takes about a millisecond, so share it.
class Scenario : public Setup {
 public:
  explicit Scenario(Setup setup);

  const Paths& paths(Seat seat) const { return *paths_[seat]; }
  /// Whether every score is a table look-up. If not, agents that search should look less far.
  bool quick() const { return paths(Seat::Zero).allTabulated() && paths(Seat::One).allTabulated(); }
  /// A copy that shares the path tables.
  ScenarioPtr withFirstProposer(Seat seat) const;
  /// A hash of the board and the players alone, so that rule variants are played on shared seeds.
  std::uint64_t fingerprint() const { return fingerprint_; }

 private:
  PerSeat<std::shared_ptr<const Paths>> paths_;
  std::uint64_t fingerprint_ = 0;
};

inline ScenarioPtr makeScenario(Setup setup) {
  return std::make_shared<const Scenario>(std::move(setup));
}

}  // namespace trails
