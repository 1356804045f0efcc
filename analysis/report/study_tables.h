#pragma once

#include <vector>

#include "analysis/report/report.h"

namespace trails::analysis {

/// The tables of a report's `variables` and `choices`. Some may have no rows.
std::vector<TextTable> studyTables(const Report& report);
/// Such as "partner (agent - human)".
std::string describeEffect(const Design& design, const Effect& effect);

}  // namespace trails::analysis
