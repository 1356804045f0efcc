#pragma once

#include <optional>
#include <string>

#include "analysis/report/report.h"

namespace trails::analysis {

/// Whether a difference has been shown, given its corrected p.
bool isReal(const Estimate& difference, std::optional<double> holm);
/// "yes", "not after correction", "may be chance", "too few games" or "no difference".
const char* whetherReal(const Estimate& difference, std::optional<double> holm);
/// What those words mean, for a caption.
const char* defineReal();
/// The headline: whether the first agent's lead over the second is real, or which of a study's
/// effects are. Empty if nothing is compared.
std::string describeLead(const Report& report);

}  // namespace trails::analysis
