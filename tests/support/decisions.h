#pragma once

#include <string>
#include <vector>

#include "engine/record.h"

namespace trails::test {

/// A game between two agents, by their specs.
Record playGame(const ScenarioPtr& scenario, const std::string& first, const std::string& second,
                std::uint64_t seed);

/// The view at each decision of `seat`'s. The record's scenario must outlive them.
std::vector<View> decisionsOf(const Record& record, Seat seat);

}  // namespace trails::test
