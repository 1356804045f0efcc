#pragma once

#include "agents/learner/trainee.h"
#include "learned/adam.h"

namespace trails::learner {

inline constexpr std::size_t kRowsAStep = 256;

/// The gradient of the squared error by the value network's outputs.
void lossGradient(const ValueExample& example, std::span<const float> outputs,
                  std::span<float> gradient);

/// The gradient of the log loss by the partner network's outputs.
void lossGradient(const DealExample& example, std::span<const float> outputs,
                  std::span<float> gradient);

/// Fits one network by Adam. The network must outlive it.
class Fitter {
 public:
  explicit Fitter(DenseNetwork& network)
      : network_(network), exact_(weights().cast<double>()), adam_(exact_.size(), 1e-6) {}

  template <class Example>
  void step(const std::vector<const Example*>& batch, double rate) {
    constexpr std::size_t kOutputs = DenseNetwork::kOutputs;
    rows_.clear();
    for (const Example* example : batch)
      rows_.insert(rows_.end(), example->inputs.begin(), example->inputs.end());
    network_.forward(rows_, pass_);
    std::vector<float> byOutputs(pass_.outputs.size());
    for (std::size_t row = 0; row < batch.size(); ++row)
      lossGradient(*batch[row], pass_.row(row),
                   std::span(byOutputs).subspan(row * kOutputs, kOutputs));
    const std::vector<float> gradient = network_.backward(rows_, pass_, byOutputs);
    exact_ *= 1 - rate * kWeightDecay;
    adam_.step(exact_, Eigen::ArrayXf::Map(gradient.data(), exact_.size()).cast<double>(), rate);
    weights() = exact_.cast<float>();
  }

 private:
  static constexpr double kWeightDecay = 0.02;

  Eigen::Map<Eigen::ArrayXf> weights() {
    return {network_.weights().data(), std::ssize(network_.weights())};
  }

  DenseNetwork& network_;
  Eigen::ArrayXd exact_;  ///< Eigen's root of a float differs between processors.
  Adam<double> adam_;
  std::vector<float> rows_;
  DenseNetwork::Pass pass_;
};

}  // namespace trails::learner
