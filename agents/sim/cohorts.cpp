#include "agents/sim/cohorts.h"

#include <nlohmann/json.hpp>

#include "engine/document.h"
#include "engine/files.h"
#include "engine/text.h"

namespace trails {
namespace sim {
namespace {

constexpr int kCohortsVersion = 2;
constexpr double kLargestNumber = 100;

constexpr std::array<std::pair<const char*, double Reactions::*>, 8> kReactionKeys{{
    {"keeping_on", &Reactions::keepingOn},
    {"last_lie", &Reactions::lastLie},
    {"grudge", &Reactions::grudge},
    {"breakers_gap", &Reactions::breakersGap},
    {"habit", &Reactions::habit},
    {"least_share", &Reactions::leastShare},
    {"least_share_spread", &Reactions::leastShareSpread},
    {"least_share_noise", &Reactions::leastShareNoise},
}};
constexpr std::array kCohortKeys{std::pair{"training", &Cohorts::training},
                                 std::pair{"evaluation", &Cohorts::evaluation}};
constexpr std::array kProfileKeys{std::pair{"keeping", &Profile::keeping},
                                  std::pair{"freeing", &Profile::freeing}};

}  // namespace

// People's reliabilities in Haim, Gal, Gelfand and Kraus (2012).
Cohorts Cohorts::unfitted() {
  const auto againstPal = [](const char* name, const PerRole& all, const PerRole& freeing) {
    return Profile{
        .name = name, .published = all, .publishedFreeing = freeing, .cohort = Cohort::Evaluation};
  };
  return {{{{"us", {0.456, 0.10, 0.312}},
            {"lebanon", {0.70, 0.64, 0.69}},
            {"israel", {0.46, 0.46, 0.46}}}},
          {againstPal("us", {0.52, 0.69, 0.62}, {0.45, 0.496}),
           againstPal("lebanon", {0.63, 0.82, 0.60}, {0.40, 0.37}),
           againstPal("israel", {0.45, 0.55, 0.52}, {0.25, 0.54})}};
}

Cohorts Cohorts::read(const std::filesystem::path& file) {
  const Field document = Field::fromJson(readText(file, std::size_t{1} << 20), file);
  const bool hasHabit = document.version(kCohortsVersion) >= 2;
  Cohorts cohorts = unfitted();
  Reactions reactions;
  for (const auto& [key, member] : kReactionKeys)
    reactions.*member = member == &Reactions::habit && !hasHabit
                            ? 0
                            : document["reactions"][key].real(-kLargestNumber, kLargestNumber);
  cohorts.share(reactions);
  for (const auto& [cohort, members] : kCohortKeys)
    for (Profile& profile : cohorts.*members)
      for (const auto& [key, odds] : kProfileKeys)
        for (std::size_t role = 0; role < kRoleNames.size(); ++role)
          (profile.*odds)[role] = document[cohort][profile.name][key][kRoleNames[role]].real(
              -kLargestNumber, kLargestNumber);
  return cohorts;
}

std::string Cohorts::format() const {
  Json json{{"version", kCohortsVersion}};
  for (const auto& [key, member] : kReactionKeys)
    json["reactions"][key] = training.front().reactions.*member;
  for (const auto& [cohort, members] : kCohortKeys)
    for (const Profile& profile : this->*members)
      for (const auto& [key, odds] : kProfileKeys)
        for (std::size_t role = 0; role < kRoleNames.size(); ++role)
          json[cohort][profile.name][key][std::string(kRoleNames[role])] = (profile.*odds)[role];
  return json.dump(2) + "\n";
}

void Cohorts::share(const Reactions& reactions) {
  for (const auto& [cohort, members] : kCohortKeys)
    for (Profile& profile : this->*members) profile.reactions = reactions;
}

const Cohorts& shippedCohorts() {
  static const Cohorts kShipped = Cohorts::read(assetPath("models") / kCohortsFile);
  return kShipped;
}

std::string specOf(const Profile& profile) {
  return "sim:profile=" + profile.name +
         (profile.cohort == Cohort::Training ? "" : ",cohort=evaluation");
}

}  // namespace sim

const std::array<Profile, 3>& profiles(Cohort cohort) {
  return cohort == Cohort::Training ? sim::shippedCohorts().training
                                    : sim::shippedCohorts().evaluation;
}

const Profile& profileNamed(const std::string& name, Cohort cohort) {
  for (const Profile& profile : profiles(cohort))
    if (profile.name == lowerCase(name)) return profile;
  throw InputError("unknown profile " + inQuotes(name) + " (us, lebanon, israel)");
}

}  // namespace trails
