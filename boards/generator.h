#pragma once

#include <cstdint>

#include "boards/dependence.h"
#include "engine/scenario.h"

namespace trails {

/// A new board of the study's shape that passes `checkStudyConstraints` for `condition`. The same
/// seed gives the same board, named like "co-dependent-7".
Setup generateBoard(Dependence condition, std::uint64_t seed);

}  // namespace trails
