#pragma once

#include <string>
#include <vector>

#include "engine/scenario.h"

namespace trails {

std::vector<std::string> shippedBoards();

/// A shipped board's name, or else a scenario file.
ScenarioPtr loadScenario(const std::string& nameOrPath);

}  // namespace trails
