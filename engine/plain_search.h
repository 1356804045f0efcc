#pragma once

#include "engine/scenario.h"

// Scoring by trying every path, as the rules describe it. It is the oracle for Paths and the
// baseline of its benchmark.

namespace trails {

int scorePlainly(const Setup& setup, Square from, Square goal, const ChipSet& chips);
int missingPlainly(const Setup& setup, Square from, Square goal, const ChipSet& chips);

}  // namespace trails
