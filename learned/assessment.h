#pragma once

#include <vector>

#include "learned/dataset.h"

namespace trails {

/// How well predictions fit examples. Lower is better in each.
struct Fit {
  double logLoss = 0;
  /// Of the expected value: the chance of "yes", or the reliability that the bins imply.
  double squaredError = 0;
  /// The mean gap between that value and the outcome, over ten bands of the prediction.
  double calibrationError = 0;
};

std::vector<Chances> predictions(const Network& network, const Dataset& examples);
Fit assess(const Network& network, const Dataset& examples);
/// The fit of always predicting the classes' shares in `training`.
Fit assessBaseRate(std::size_t classes, const Dataset& training, const Dataset& examples);

}  // namespace trails
