#include "learned/network.h"

#include <algorithm>
#include <cmath>

// ThreadSanitizer's runtime starts too late for functions that are chosen at load time.
#if defined(__x86_64__) && !defined(__SANITIZE_THREAD__) && !defined(__clang__)
#define TRAILS_VECTOR_CLONES __attribute__((target_clones("avx512f", "avx2", "default")))
#else
#define TRAILS_VECTOR_CLONES
#endif

namespace trails {
namespace {

using Lanes = float __attribute__((vector_size(4 * kLanes)));
using WholeLanes = std::int32_t __attribute__((vector_size(4 * kLanes)));

/// e^x for x <= 0, to about seven digits: a power of two times a polynomial.
[[gnu::always_inline]] inline void exponentiate(Lanes& x) {
  const Lanes floor = Lanes{} - 30.0F;
  x = x > floor ? x : floor;
  const WholeLanes power = __builtin_convertvector(x * 1.44269504F - 0.5F, WholeLanes);
  const Lanes r = x - __builtin_convertvector(power, Lanes) * 0.693147181F;
  const Lanes series =
      1.0F + r * (1.0F + r * (0.5F + r * (1.0F / 6 +
                                          r * (1.0F / 24 + r * (1.0F / 120 + r * (1.0F / 720))))));
  x = series * reinterpret_cast<Lanes>((power + 127) << 23);
}

/// Up to kLanes rows, one in each lane of the vectors.
TRAILS_VECTOR_CLONES void predictBlock(const Network& net, const Features* rows, std::size_t count,
                                       Chances* chances) {
  const std::size_t width = net.inputs.size();
  std::array<Lanes, kFeatureCount> x;
  for (std::size_t i = 0; i < width; ++i) x[i] = Lanes{};
  for (std::size_t lane = 0; lane < count; ++lane)
    for (std::size_t i = 0; i < width; ++i) x[i][lane] = rows[lane][net.inputs[i]];
  for (std::size_t i = 0; i < width; ++i) {
    const Lanes low = Lanes{} + net.low[i];
    const Lanes high = Lanes{} + net.high[i];
    x[i] = x[i] > low ? x[i] : low;
    x[i] = x[i] < high ? x[i] : high;
  }

  // Several units are summed side by side, so that no addition waits for the one before.
  constexpr std::size_t kTogether = 4;
  std::array<Lanes, kHiddenUnits> units;
  for (std::size_t unit = 0; unit < kHiddenUnits; unit += kTogether) {
    const float* weights = &net.hidden[unit * (width + 1)];
    std::array<Lanes, kTogether> sums;
#pragma GCC unroll 4
    for (std::size_t k = 0; k < kTogether; ++k) sums[k] = Lanes{} + weights[k * (width + 1)];
    for (std::size_t i = 0; i < width; ++i)
#pragma GCC unroll 4
      for (std::size_t k = 0; k < kTogether; ++k)
        sums[k] += x[i] * weights[k * (width + 1) + i + 1];
#pragma GCC unroll 4
    for (std::size_t k = 0; k < kTogether; ++k)
      units[unit + k] = sums[k] > Lanes{} ? sums[k] : Lanes{};
  }

  std::array<Lanes, kMaxClasses> logits{};
  Lanes largest = Lanes{} - HUGE_VALF;
  for (std::size_t c = 0; c < net.classes; ++c) {
    const float* weights = &net.output[c * (kHiddenUnits + 1)];
    Lanes sum = Lanes{} + weights[0];
    for (std::size_t unit = 0; unit < kHiddenUnits; ++unit) sum += units[unit] * weights[unit + 1];
    logits[c] = sum;
    largest = sum > largest ? sum : largest;
  }
  Lanes total{};
  for (std::size_t c = 0; c < net.classes; ++c) {
    logits[c] -= largest;
    exponentiate(logits[c]);
    total += logits[c];
  }
  for (std::size_t c = 0; c < net.classes; ++c) logits[c] /= total;
  for (std::size_t lane = 0; lane < count; ++lane)
    for (std::size_t c = 0; c < kMaxClasses; ++c) chances[lane][c] = logits[c][lane];
}

}  // namespace

void Network::predict(std::span<const Features> rows, std::span<Chances> chances) const {
  for (std::size_t first = 0; first < rows.size(); first += kLanes)
    predictBlock(*this, &rows[first], std::min(kLanes, rows.size() - first), &chances[first]);
}

Chances Network::predict(const Features& row) const {
  Chances chances;
  predictBlock(*this, &row, 1, &chances);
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
