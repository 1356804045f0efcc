#include "engine/random.h"

#include <random>

namespace trails {

std::uint64_t drawSeed() {
  std::random_device device;
  return std::uniform_int_distribution<std::uint64_t>(0, kSeedMask)(device);
}

}  // namespace trails
