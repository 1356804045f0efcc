#pragma once

#include <cmath>
#include <cstdint>
#include <numbers>
#include <string_view>
#include <utility>

#include "engine/types.h"

namespace trails {

/// SplitMix64. The standard distributions differ between libraries, so draws are defined here.
class Rng {
 public:
  explicit Rng(std::uint64_t seed = 0) : state_(seed) {}

  std::uint64_t next() {
    std::uint64_t z = (state_ += 0x9e3779b97f4a7c15ULL);
    z = (z ^ (z >> 30)) * 0xbf58476d1ce4e5b9ULL;
    z = (z ^ (z >> 27)) * 0x94d049bb133111ebULL;
    return z ^ (z >> 31);
  }
  /// From 0 to count - 1, for a count up to 2^32.
  std::size_t index(std::size_t count) { return ((next() >> 32) * count) >> 32; }
  /// Both ends included.
  int between(int low, int high) {
    return low + static_cast<int>(index(static_cast<std::size_t>(high - low) + 1));
  }
  /// In [0, 1).
  double uniform() { return static_cast<double>(next() >> 11) * 0x1p-53; }
  bool chance(double probability) { return uniform() < probability; }
  double normal() {
    const double radius = std::sqrt(-2 * std::log(1 - uniform()));
    return radius * std::cos(2 * std::numbers::pi * uniform());
  }
  template <class Items>
  void shuffle(Items& items) {
    for (std::size_t left = items.size(); left > 1; --left)
      std::swap(items[left - 1], items[index(left)]);
  }

 private:
  std::uint64_t state_;
};

/// Seeds stay below 2^53 so that every JSON reader keeps them exact.
inline constexpr std::uint64_t kSeedMask = (std::uint64_t{1} << 53) - 1;

/// A seed for one part of a job, independent of the seeds of its other parts.
inline std::uint64_t deriveSeed(std::uint64_t seed, std::uint64_t part) {
  return Rng(Rng(seed).next() ^ part).next() & kSeedMask;
}
inline std::uint64_t deriveSeed(std::uint64_t seed, std::string_view part) {
  for (const char byte : part) seed = deriveSeed(seed, static_cast<unsigned char>(byte));
  return seed;
}

/// The seed of a run's `index`-th game on a scenario. Agents' names play no part in it.
inline std::uint64_t gameSeed(std::uint64_t run, std::uint64_t fingerprint, std::uint64_t index) {
  return deriveSeed(deriveSeed(run, fingerprint), index);
}
inline std::uint64_t seatSeed(std::uint64_t game, Seat seat) {
  return deriveSeed(game, static_cast<std::uint64_t>(seat) + 1);
}

/// A fresh seed from the system, for runs that were given none. Always report it.
std::uint64_t drawSeed();

}  // namespace trails
