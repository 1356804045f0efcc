#include "learned/network.h"

#include <algorithm>
#include <cmath>

namespace trails {
namespace {

/// Vectors of the processor's own width: the compiler splits wider ones lane by lane.
struct Narrow {
  using Floats = float __attribute__((vector_size(16)));
  using Wholes = std::int32_t __attribute__((vector_size(16)));
};
struct Wide {
  using Floats = float __attribute__((vector_size(32)));
  using Wholes = std::int32_t __attribute__((vector_size(32)));
};

/// The network's steps on one vector of rows, a row in each lane.
template <class Vectors>
struct Block {
  using Floats = typename Vectors::Floats;
  using Wholes = typename Vectors::Wholes;
  static constexpr std::size_t kWidth = sizeof(Floats) / sizeof(float);

  std::array<Floats, kFeatureCount> inputs;
  std::array<Floats, kHiddenUnits> units;
  std::array<Floats, kMaxClasses> outputs{};

  /// Lanes past the last row repeat it.
  [[gnu::always_inline]] void load(const Network& net, std::span<const Features> rows) {
    std::array<const Features*, kWidth> row;
    for (std::size_t lane = 0; lane < kWidth; ++lane)
      row[lane] = &rows[std::min(lane, rows.size() - 1)];
    for (std::size_t i = 0; i < net.inputs.size(); ++i) {
      Floats x{};
#pragma GCC unroll 8
      for (std::size_t lane = 0; lane < kWidth; ++lane) x[lane] = (*row[lane])[net.inputs[i]];
      x = x > net.low[i] ? x : net.low[i];
      inputs[i] = x < net.high[i] ? x : net.high[i];
    }
  }

  /// Several units are summed side by side, so that no addition waits for the one before.
  [[gnu::always_inline]] void hiddenLayer(const Network& net) {
    constexpr std::size_t kTogether = 8;
    const std::size_t stride = net.inputs.size() + 1;
    for (std::size_t unit = 0; unit < kHiddenUnits; unit += kTogether) {
      const float* weights = &net.hidden[unit * stride];
      std::array<Floats, kTogether> sums{};
#pragma GCC unroll 8
      for (std::size_t k = 0; k < kTogether; ++k) sums[k] += weights[k * stride];
      for (std::size_t i = 1; i < stride; ++i) {
#pragma GCC unroll 8
        for (std::size_t k = 0; k < kTogether; ++k)
          sums[k] += inputs[i - 1] * weights[k * stride + i];
      }
#pragma GCC unroll 8
      for (std::size_t k = 0; k < kTogether; ++k) units[unit + k] = sums[k] > 0.0F ? sums[k] : 0.0F;
    }
  }

  [[gnu::always_inline]] void softmaxLayer(const Network& net) {
    Floats largest = Floats{} - HUGE_VALF;
    for (std::size_t c = 0; c < net.classes; ++c) {
      const float* weights = &net.output[c * (kHiddenUnits + 1)];
      Floats sum = Floats{} + weights[0];
#pragma GCC unroll 16
      for (std::size_t unit = 0; unit < kHiddenUnits; ++unit)
        sum += units[unit] * weights[unit + 1];
      outputs[c] = sum;
      largest = sum > largest ? sum : largest;
    }
    Floats total{};
    for (std::size_t c = 0; c < net.classes; ++c) {
      outputs[c] -= largest;
      exponentiate(outputs[c]);
      total += outputs[c];
    }
    for (std::size_t c = 0; c < net.classes; ++c) outputs[c] /= total;
  }

  /// e^x for x <= 0, to about seven digits: a power of two times a polynomial.
  [[gnu::always_inline]] static void exponentiate(Floats& x) {
    x = x > -30.0F ? x : -30.0F;
    const Wholes power = __builtin_convertvector(x * 1.44269504F - 0.5F, Wholes);
    const Floats r = x - __builtin_convertvector(power, Floats) * 0.693147181F;
    const Floats tail = 1.0F / 24 + r * (1.0F / 120 + r * (1.0F / 720));
    x = (1.0F + r * (1.0F + r * (0.5F + r * (1.0F / 6 + r * tail)))) *
        reinterpret_cast<Floats>((power + 127) << 23);
  }

  [[gnu::always_inline]] static void predict(const Network& net, std::span<const Features> rows,
                                             std::span<Chances> chances) {
    for (std::size_t first = 0; first < rows.size(); first += kWidth) {
      const std::size_t count = std::min(kWidth, rows.size() - first);
      Block block;
      block.load(net, rows.subspan(first, count));
      block.hiddenLayer(net);
      block.softmaxLayer(net);
      for (std::size_t lane = 0; lane < count; ++lane) {
#pragma GCC unroll 5
        for (std::size_t c = 0; c < kMaxClasses; ++c)
          chances[first + lane][c] = block.outputs[c][lane];
      }
    }
  }
};

#ifdef __x86_64__
[[gnu::target("avx2")]] void predictWide(const Network& net, std::span<const Features> rows,
                                         std::span<Chances> chances) {
  Block<Wide>::predict(net, rows, chances);
}
#endif

}  // namespace

void Network::predict(std::span<const Features> rows, std::span<Chances> chances) const {
#ifdef __x86_64__
  if (rows.size() > Block<Narrow>::kWidth && __builtin_cpu_supports("avx2"))
    return predictWide(*this, rows, chances);
#endif
  Block<Narrow>::predict(*this, rows, chances);
}

Chances Network::predict(const Features& row) const {
  Chances chances;
  predict({&row, 1}, {&chances, 1});
  return chances;
}

bool Network::wellFormed() const {
  const auto sane = [](const std::vector<float>& numbers, std::size_t size) {
    return numbers.size() == size &&
           std::ranges::all_of(numbers, [](float x) { return std::abs(x) < 1e8F; });
  };
  const std::size_t width = inputs.size();
  return width <= kFeatureCount && classes >= 2 && classes <= kMaxClasses &&
         std::ranges::all_of(
             inputs, [](Feature f) { return static_cast<std::size_t>(f) < kFeatureCount; }) &&
         sane(low, width) && sane(high, width) && sane(hidden, kHiddenUnits * (width + 1)) &&
         sane(output, classes * (kHiddenUnits + 1));
}

}  // namespace trails
