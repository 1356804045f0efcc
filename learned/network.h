#pragma once

#include <cmath>
#include <span>
#include <vector>

#include "learned/features.h"

namespace trails {

inline constexpr std::size_t kHiddenUnits = 16;
inline constexpr std::size_t kMaxClasses = 5;

inline double logistic(double x) { return 1 / (1 + std::exp(-x)); }

/// A probability for each class. A yes-or-no model has "yes" at index 1.
using Chances = std::array<float, kMaxClasses>;

/// A trained perceptron: one hidden layer of rectified units, and a softmax.
struct Network {
  FeatureSet inputs;
  std::uint32_t classes = 2;
  /// The range seen in training. Inputs are held to it, since nothing is known of what lies beyond.
  std::vector<float> low;
  std::vector<float> high;
  std::vector<float> hidden;  ///< For each unit: its bias, then a weight for each input.
  std::vector<float> output;  ///< For each class: its bias, then a weight for each unit.

  /// Gives the same bits on every x86-64 processor, with AVX2 where there is one.
  void predict(std::span<const Features> rows, std::span<Chances> chances) const;
  Chances predict(const Features& row) const;

  /// Whether the parts fit each other and hold sane numbers, as those from a file may not.
  bool wellFormed() const;

  template <class Archive>
  void serialize(Archive& archive) {
    archive(inputs, classes, low, high, hidden, output);
  }
};

}  // namespace trails
