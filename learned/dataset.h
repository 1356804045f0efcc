#pragma once

#include <set>
#include <span>
#include <utility>
#include <vector>

#include "engine/record.h"
#include "learned/network.h"

namespace trails {

struct Example {
  Features features;
  std::size_t label = 0;
  std::size_t person = 0;  ///< Counts the seats learned from, across the games.
  Chances shift{};  ///< Added to the logits: what is known of this example beside its features.
};
using Dataset = std::vector<Example>;

/// The number of chips given and the number asked for, from the proposer's side.
using OfferKind = std::pair<std::int32_t, std::int32_t>;

/// How often people step when they can: while they need chips, once independent, and when staying
/// would end the game.
struct StepCounts {
  std::array<double, 3> stepped{};
  std::array<double, 3> asked{};

  /// Counts `seat`'s part in a movement phase, and nothing else.
  void observe(const State& before, const Event& event, Seat seat);
  static std::size_t occasion(const State& state, Seat seat);
};

/// What people did in some games. Agents' choices and default actions are left out.
struct Observations {
  std::size_t people = 0;
  Dataset accept;
  Dataset transfer;  ///< Labelled with reliability bins.
  /// Whether a player who faced a person reached the goal, from the start of each round.
  Dataset goal;
  /// Groups of kLanes: a person's proposal, labelled 1, and then its rivals: see `amongRivals`.
  Dataset proposals;
  std::set<OfferKind> kinds;
  StepCounts steps;
};

bool hasPerson(const Record& record);
Observations observe(std::span<const Record* const> records, double alpha);

}  // namespace trails
