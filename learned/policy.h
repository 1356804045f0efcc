#pragma once

#include <filesystem>
#include <memory>
#include <string>

#include "learned/dense.h"

namespace trails {

/// What the planner has learned by playing: what partners do, and what positions are worth.
struct Policy {
  /// The networks' inputs, which agents/planner/position.cpp lists. Files depend on their order.
  static constexpr std::size_t kPositionInputs = 76;
  static constexpr std::size_t kDealInputs = 22;

  std::string provenance;  ///< Such as "trained on 9000 games against pal".
  bool simulated = true;   ///< Simulated people were among its partners.
  bool honest = false;     ///< It was trained to keep every promise.
  /// From a position and a deal: the log odds of acceptance, and then of each way to deliver.
  DenseNetwork partner;
  /// From a position: what the player will yet gain.
  DenseNetwork value;

  static Policy untrained(bool honest, std::uint64_t seed);
  bool wellFormed() const;

  template <class Archive>
  void serialize(Archive& archive) {
    archive(provenance, simulated, honest, partner, value);
  }
};
using PolicyPtr = std::shared_ptr<const Policy>;

std::string encode(const Policy& policy);
/// Throws InputError for bytes that are cut off, corrupt or of a newer version.
Policy decodePolicy(const std::string& bytes, const std::string& file);
PolicyPtr loadPolicy(const std::filesystem::path& path);

/// Its name in assets/models.
std::string shippedPolicyFile(bool honest);
PolicyPtr shippedPolicy(bool honest);

}  // namespace trails
