#pragma once

#include <memory>

#include "agents/agent.h"

namespace trails {

/// Utility is own gain + joint x both gains - inequality x their difference, in points.
struct SocialWeights {
  double joint = 0.3;
  double inequality = 0.3;
  double noise = 5;  ///< The temperature of its logistic choices, in points.
};

/// A player with social preferences, after Gal and Pfeffer.
std::unique_ptr<Agent> makeSocial(const SocialWeights& weights);

}  // namespace trails
