#pragma once

#include <set>
#include <span>
#include <utility>
#include <vector>

#include "engine/record.h"
#include "learned/menu.h"
#include "learned/network.h"

namespace trails {

struct Example {
  Features features;
  std::size_t label = 0;
};
using Dataset = std::vector<Example>;

/// The number of chips given and the number asked for, from the proposer's side.
using OfferKind = std::pair<std::int32_t, std::int32_t>;

/// What people did in some games. Agents' choices and default actions are left out.
struct Observations {
  Dataset accept;
  Dataset transfer;  ///< Labelled with reliability bins.
  /// Whether a player who faced a person reached the goal, from the start of each round.
  Dataset goal;
  std::size_t proposals = 0;
  std::set<OfferKind> kinds;  ///< Those that people commonly offered.
  /// The rows of `goal` again, by whether the person sent another chip before the end.
  Dataset pays;
  /// The offers that people commonly made, and a pass for each position that was seen enough.
  std::set<OfferPattern> patterns;
};

bool hasPerson(const Record& record);
Observations observe(std::span<const Record* const> records, double alpha);

}  // namespace trails
