#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "learned/dataset.h"

namespace trails {

/// Without the rectifier the network is linear, and so a logistic model.
enum class Activation : std::uint8_t { Rectifier, Linear };

struct Architecture {
  FeatureSet inputs;
  std::size_t classes = 2;
  Activation activation = Activation::Rectifier;

  std::size_t parameterCount() const {
    return kHiddenUnits * (inputs.size() + 1) + classes * (kHiddenUnits + 1);
  }
};

/// The mean log loss of `parameters` on the examples, and its gradient by back-propagation.
double lossAndGradient(const Architecture& shape, std::span<const double> parameters,
                       const Dataset& examples, std::span<double> gradient);

/// Fits by Adam with weight decay, and keeps the epoch that does best on `validation`.
Network fitNetwork(const Architecture& shape, const Dataset& training, const Dataset& validation,
                   std::uint64_t seed);

}  // namespace trails
