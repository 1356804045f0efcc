#include "agents/learner/fitter.h"

#include "agents/planner/lookahead.h"
#include "learned/network.h"

namespace trails::learner {

void lossGradient(const ValueExample& example, std::span<const float> outputs,
                  std::span<float> gradient) {
  gradient[0] = outputs[0] - example.gain;
}

void lossGradient(const DealExample& example, std::span<const float> outputs,
                  std::span<float> gradient) {
  if (example.accepted)
    gradient[0] = static_cast<float>(logistic(outputs[0]) - (*example.accepted ? 1 : 0));
  if (!example.delivered) return;
  const auto chances = planner::deliveryChances(outputs, example.ways);
  for (std::size_t way = 0; way < chances.size(); ++way)
    gradient[1 + way] = static_cast<float>(chances[way] - (way == *example.delivered ? 1 : 0));
}

}  // namespace trails::learner
