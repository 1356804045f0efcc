#include "learned/policy.h"

#include <cereal/types/vector.hpp>

#include "engine/files.h"
#include "engine/random.h"
#include "learned/model_file.h"

namespace trails {
namespace {

const ModelKind kPolicy{"policy", 1};

}  // namespace

Policy Policy::untrained(bool honest, std::uint64_t seed) {
  return {.honest = honest,
          .partner = {kPositionInputs + kDealInputs, deriveSeed(seed, "partner")},
          .value = {kPositionInputs, deriveSeed(seed, "value")}};
}

bool Policy::wellFormed() const {
  return partner.inputs() == kPositionInputs + kDealInputs && value.inputs() == kPositionInputs &&
         partner.wellFormed() && value.wellFormed();
}

std::string encode(const Policy& policy) { return encodeModel(kPolicy, policy); }

Policy decodePolicy(const std::string& bytes, const std::string& file) {
  auto policy = decodeModel<Policy>(kPolicy, bytes, file);
  if (!policy.wellFormed())
    throw InputError(file, 0, "the policy is corrupt: its parts do not fit each other");
  return policy;
}

PolicyPtr loadPolicy(const std::filesystem::path& path) {
  return std::make_shared<const Policy>(decodePolicy(readFile(path, kMaxModelBytes), path));
}

std::string shippedPolicyFile(bool honest) { return honest ? "honest.policy" : "planner.policy"; }

PolicyPtr shippedPolicy(bool honest) {
  return loadPolicy(assetPath("models") / shippedPolicyFile(honest));
}

}  // namespace trails
