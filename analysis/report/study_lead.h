#pragma once

#include <string>

#include "analysis/report/report.h"

namespace trails::analysis {

/// A study's headline: the effects that its tables call real, or that there is none. Empty if the
/// study compares nothing.
std::string describeEffects(const Report& report);

}  // namespace trails::analysis
