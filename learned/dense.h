#pragma once

#include <cstdint>
#include <span>
#include <vector>

namespace trails {

/// A perceptron with two hidden layers of rectified units and linear outputs. It gives the same
/// bits on every processor, so a seed fixes the play of an agent that uses it.
class DenseNetwork {
 public:
  /// In each hidden layer. Stored policies depend on it.
  static constexpr std::size_t kUnits = 128;
  /// A whole vector on any processor. A user of fewer outputs ignores the rest.
  static constexpr std::size_t kOutputs = 16;

  /// What `forward` worked out, a row for each row of inputs. Keep it to save allocations.
  struct Pass {
    std::vector<float> first;
    std::vector<float> second;
    std::vector<float> outputs;

    std::span<const float, kOutputs> row(std::size_t index) const {
      return std::span(outputs).subspan(index * kOutputs).first<kOutputs>();
    }
  };

  DenseNetwork() = default;
  /// With random hidden layers, and outputs of zero.
  DenseNetwork(std::size_t inputs, std::uint64_t seed);

  std::size_t inputs() const { return inputs_; }
  std::span<float> weights() { return weights_; }

  void forward(std::span<const float> rows, Pass& pass) const;
  /// The gradient of a loss by the weights, given its gradient by `pass.outputs`.
  std::vector<float> backward(std::span<const float> rows, const Pass& pass,
                              std::span<const float> byOutputs) const;

  /// Whether the parts fit each other and hold sane numbers, as those from a file may not.
  bool wellFormed() const;

  template <class Archive>
  void serialize(Archive& archive) {
    archive(inputs_, weights_);
  }

 private:
  std::uint32_t inputs_ = 0;
  std::vector<float> weights_;  ///< For each layer: the biases, then a row for each of its inputs.
};

}  // namespace trails
