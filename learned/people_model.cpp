#include "learned/people_model.h"

#include <fmt/core.h>

#include <algorithm>
#include <cereal/types/array.hpp>
#include <cereal/types/common.hpp>
#include <cereal/types/set.hpp>
#include <cereal/types/utility.hpp>
#include <cereal/types/vector.hpp>

#include "engine/files.h"
#include "engine/text.h"
#include "learned/model_file.h"
#include "learned/reputation.h"

namespace trails {

template <class Archive>
void serialize(Archive& archive, PeopleModel& model) {
  Provenance& from = model.provenance;
  archive(from.source, from.seed, from.games, from.people, from.simulated, model.alpha,
          model.accept, model.transfer, model.goal, model.kinds, model.chipsToCome, model.partner);
}

namespace {

const ModelKind kPeople{"people", 1};

bool wellFormed(const PeopleModel& model) {
  const FeatureSet allowed = goalFeatures();
  return model.alpha > 0 && model.alpha <= 1 && model.accept.wellFormed() &&
         model.accept.classes == 2 && model.transfer.wellFormed() &&
         model.transfer.classes == kBinCount && model.goal.wellFormed() &&
         model.goal.classes == 2 && model.partner.wellFormed() &&
         std::ranges::all_of(model.goal.inputs,
                             [&](Feature f) { return std::ranges::count(allowed, f) > 0; }) &&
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

std::string encode(const PeopleModel& model) { return encodeModel(kPeople, model); }

PeopleModel decodePeopleModel(const std::string& bytes, const std::string& file) {
  auto model = decodeModel<PeopleModel>(kPeople, bytes, file);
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
