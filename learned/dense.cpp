#include "learned/dense.h"

#include <algorithm>
#include <array>
#include <cmath>
#include <cstring>

#include "engine/random.h"

namespace trails {
namespace {

/// Adds left x right to out. `left` may be read transposed, by swapping its two strides.
struct Product {
  const float* left;
  std::size_t rowStride;
  std::size_t depthStride;
  const float* right;  ///< depth x columns.
  float* out;          ///< rows x columns.
  std::size_t rows;
  std::size_t depth;
  std::size_t columns;
};

/// Each lane sums its own column in one order, so the vectors' width does not change the result.
template <class Vector>
[[gnu::always_inline]] inline void accumulateBlocks(const Product& p) {
  constexpr std::size_t kWidth = sizeof(Vector) / sizeof(float);
  constexpr std::size_t kAcross = DenseNetwork::kOutputs / kWidth;
  constexpr std::size_t kDown = 8 / kAcross;
  for (std::size_t top = 0; top < p.rows; top += kDown)
    for (std::size_t column = 0; column < p.columns; column += DenseNetwork::kOutputs) {
      Vector sums[kDown * kAcross] = {};
      std::array<const float*, kDown> left{};
#pragma GCC unroll 8
      for (std::size_t r = 0; r < kDown; ++r)
        left[r] = p.left + std::min(top + r, p.rows - 1) * p.rowStride;
      for (std::size_t k = 0; k < p.depth; ++k) {
#pragma GCC unroll 8
        for (std::size_t i = 0; i < kDown * kAcross; ++i) {
          Vector right;
          std::memcpy(&right, p.right + k * p.columns + column + i % kAcross * kWidth,
                      sizeof right);
          sums[i] += right * left[i / kAcross][k * p.depthStride];
        }
      }
#pragma GCC unroll 8
      for (std::size_t i = 0; i < kDown * kAcross; ++i) {
        if (top + i / kAcross >= p.rows) continue;
        float* out = p.out + (top + i / kAcross) * p.columns + column + i % kAcross * kWidth;
        Vector total;
        std::memcpy(&total, out, sizeof total);
        total += sums[i];
        std::memcpy(out, &total, sizeof total);
      }
    }
}

using Floats4 = float __attribute__((vector_size(16)));
#ifdef __x86_64__
using Floats8 = float __attribute__((vector_size(32)));
using Floats16 = float __attribute__((vector_size(64)));
[[gnu::target("avx2")]] void accumulateBy8(const Product& p) { accumulateBlocks<Floats8>(p); }
[[gnu::target("avx512f")]] void accumulateBy16(const Product& p) { accumulateBlocks<Floats16>(p); }
#endif

void accumulate(const Product& product) {
#ifdef __x86_64__
  if (__builtin_cpu_supports("avx512f")) return accumulateBy16(product);
  if (__builtin_cpu_supports("avx2")) return accumulateBy8(product);
#endif
  accumulateBlocks<Floats4>(product);
}

/// One layer's place in the weights.
struct Layer {
  std::size_t start;
  std::size_t inputs;
  std::size_t outputs;

  std::size_t matrix() const { return start + outputs; }
  std::size_t end() const { return matrix() + inputs * outputs; }
};

std::array<Layer, 3> layersOf(std::size_t inputs) {
  constexpr std::size_t kUnits = DenseNetwork::kUnits;
  const Layer first{0, inputs, kUnits};
  const Layer second{first.end(), kUnits, kUnits};
  return {first, second, Layer{second.end(), kUnits, DenseNetwork::kOutputs}};
}

void applyLayer(const Layer& layer, const std::vector<float>& weights, std::span<const float> in,
                std::vector<float>& out) {
  const std::size_t rows = in.size() / layer.inputs;
  out.resize(rows * layer.outputs);
  for (std::size_t row = 0; row < rows; ++row)
    std::copy_n(&weights[layer.start], layer.outputs, &out[row * layer.outputs]);
  accumulate({in.data(), layer.inputs, 1, &weights[layer.matrix()], out.data(), rows, layer.inputs,
              layer.outputs});
}

void rectify(std::vector<float>& units) {
  // A loop of a known length is one that the compiler vectorises.
  for (std::size_t row = 0; row < units.size(); row += DenseNetwork::kUnits)
    for (float& unit : std::span(units).subspan(row).first<DenseNetwork::kUnits>())
      unit = unit > 0 ? unit : 0;
}

void addGradient(const Layer& layer, std::span<const float> in, std::span<const float> byOut,
                 std::vector<float>& gradient) {
  constexpr float kOne = 1;
  const std::size_t rows = in.size() / layer.inputs;
  accumulate({&kOne, 0, 0, byOut.data(), &gradient[layer.start], 1, rows, layer.outputs});
  accumulate({in.data(), 1, layer.inputs, byOut.data(), &gradient[layer.matrix()], layer.inputs,
              rows, layer.outputs});
}

/// The gradient by what the layer's rectified inputs were before the rectifier.
std::vector<float> passBack(const Layer& layer, const std::vector<float>& weights,
                            std::span<const float> in, std::span<const float> byOut) {
  std::vector<float> transposed(layer.inputs * layer.outputs);
  for (std::size_t i = 0; i < layer.inputs; ++i)
    for (std::size_t o = 0; o < layer.outputs; ++o)
      transposed[o * layer.inputs + i] = weights[layer.matrix() + i * layer.outputs + o];
  std::vector<float> byIn(in.size());
  accumulate({byOut.data(), layer.outputs, 1, transposed.data(), byIn.data(),
              in.size() / layer.inputs, layer.outputs, layer.inputs});
  for (std::size_t i = 0; i < in.size(); ++i) byIn[i] = in[i] > 0 ? byIn[i] : 0;
  return byIn;
}

}  // namespace

DenseNetwork::DenseNetwork(std::size_t inputs, std::uint64_t seed)
    : inputs_(static_cast<std::uint32_t>(inputs)), weights_(layersOf(inputs).back().end()) {
  Rng rng(seed);
  const auto [first, second, last] = layersOf(inputs);
  for (const Layer& layer : {first, second})
    for (std::size_t i = layer.matrix(); i < layer.end(); ++i)
      weights_[i] =
          static_cast<float>(rng.normal() * std::sqrt(2 / static_cast<double>(layer.inputs)));
}

void DenseNetwork::forward(std::span<const float> rows, Pass& pass) const {
  const auto [first, second, last] = layersOf(inputs_);
  applyLayer(first, weights_, rows, pass.first);
  rectify(pass.first);
  applyLayer(second, weights_, pass.first, pass.second);
  rectify(pass.second);
  applyLayer(last, weights_, pass.second, pass.outputs);
}

std::vector<float> DenseNetwork::backward(std::span<const float> rows, const Pass& pass,
                                          std::span<const float> byOutputs) const {
  const auto [first, second, last] = layersOf(inputs_);
  std::vector<float> gradient(weights_.size());
  addGradient(last, pass.second, byOutputs, gradient);
  const std::vector<float> bySecond = passBack(last, weights_, pass.second, byOutputs);
  addGradient(second, pass.first, bySecond, gradient);
  addGradient(first, rows, passBack(second, weights_, pass.first, bySecond), gradient);
  return gradient;
}

bool DenseNetwork::wellFormed() const {
  return inputs_ > 0 && weights_.size() == layersOf(inputs_).back().end() &&
         std::ranges::all_of(weights_, [](float weight) { return std::abs(weight) < 1e4F; });
}

}  // namespace trails
