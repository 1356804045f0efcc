#include "learned/people_model.h"

#include <fmt/format.h>

#include <algorithm>
#include <cereal/types/array.hpp>
#include <cereal/types/common.hpp>
#include <cereal/types/optional.hpp>
#include <cereal/types/set.hpp>
#include <cereal/types/utility.hpp>
#include <cereal/types/vector.hpp>

#include "engine/files.h"
#include "engine/text.h"
#include "learned/model_file.h"
#include "learned/reputation.h"

namespace trails {
namespace {

const ModelKind kPeople{"people", 3};

/// What versions 1 and 2 hold for the planner of their releases, which nothing uses now.
struct OldPartnerModel {
  std::array<Network, 3> networks;
  double offerTilt = 0;
  std::vector<double> prior;
  std::array<double, 3> stepRates{};

  template <class Archive>
  void serialize(Archive& archive) {
    archive(networks, offerTilt, prior, stepRates);
  }
};

/// A model as one version of the file holds it.
template <std::uint32_t Version>
struct StoredPeople {
  PeopleModel model;

  template <class Archive>
  void serialize(Archive& archive) {
    Provenance& from = model.provenance;
    archive(from.source, from.seed, from.games, from.people, from.simulated, model.alpha,
            model.accept, model.transfer, model.goal, model.kinds, model.chipsToCome);
    if constexpr (Version < 3) {
      OldPartnerModel unused;
      archive(unused);
    }
    if constexpr (Version >= 2) archive(model.pays, model.patterns);
    if constexpr (Version >= 3) archive(model.policies);
  }
};

bool fitsALeaf(const Network& network) {
  const FeatureSet allowed = goalFeatures();
  return network.wellFormed() && network.classes == 2 &&
         std::ranges::all_of(network.inputs,
                             [&](Feature f) { return std::ranges::count(allowed, f) > 0; });
}

bool countsChips(const OfferPattern& pattern) {
  const std::array counts{pattern.neededAsked, pattern.spareAsked, pattern.neededGiven,
                          pattern.spareGiven};
  return std::ranges::min(counts) >= 0 &&
         std::ranges::max(counts) <= kMaxChips * std::ssize(kColors);
}

bool wellFormed(const PeopleModel& model) {
  return model.alpha > 0 && model.alpha <= 1 && model.accept.wellFormed() &&
         model.accept.classes == 2 && model.transfer.wellFormed() &&
         model.transfer.classes == kBinCount && fitsALeaf(model.goal) &&
         (!model.pays || fitsALeaf(*model.pays)) &&
         std::ranges::all_of(model.patterns, countsChips) &&
         std::ranges::all_of(model.policies, &Policy::wellFormed) &&
         std::ranges::all_of(model.chipsToCome,
                             [](double chips) { return chips >= 0 && chips < 1e9; });
}

}  // namespace

std::string Provenance::describe() const {
  const std::string_view who = people == 0      ? "simulated people"
                               : simulated == 0 ? "people"
                                                : "people and simulated people";
  return fmt::format("trained on {} games of {} ({})", games, who, printable(clipped(source, 200)));
}

std::string encode(const PeopleModel& model) {
  return encodeModel(kPeople, StoredPeople<3>{model});
}

PeopleModel decodePeopleModel(const std::string& bytes, const std::string& file) {
  const std::uint32_t version = modelVersion(bytes, file);
  PeopleModel model = version == 1   ? decodeModel<StoredPeople<1>>(kPeople, bytes, file).model
                      : version == 2 ? decodeModel<StoredPeople<2>>(kPeople, bytes, file).model
                                     : decodeModel<StoredPeople<3>>(kPeople, bytes, file).model;
  if (!wellFormed(model))
    throw InputError(file, 0, "the model is corrupt: its parts do not fit each other");
  return model;
}

PeopleModelPtr loadPeopleModel(const std::filesystem::path& path) {
  return std::make_shared<const PeopleModel>(
      decodePeopleModel(readFile(path, kMaxModelBytes), path));
}

PeopleModelPtr shippedModel(const std::string& culture) {
  return loadPeopleModel(assetPath("models/" + culture + ".model"));
}

}  // namespace trails
