#include "engine/reliability.h"

#include <algorithm>

namespace trails {

std::optional<double> reliability(int asIs, int promised, int received,
                                  ReliabilityMeasure measure) {
  if (promised == asIs) return std::nullopt;
  const int base = measure == ReliabilityMeasure::Gain ? asIs : 0;
  if (promised <= base) return std::nullopt;
  return std::clamp(static_cast<double>(received - base) / (promised - base), 0.0, 1.0);
}

std::optional<double> reliability(const State& before, Seat sender, const ChipSet& sent,
                                  ReliabilityMeasure measure) {
  if (!before.agreement) return std::nullopt;
  const Seat partner = other(sender);
  const ChipSet& held = before.players[partner].chips;
  return reliability(before.score(partner),
                     before.scoreWith(partner, held + before.agreement->promised[sender]),
                     before.scoreWith(partner, held + sent), measure);
}

}  // namespace trails
