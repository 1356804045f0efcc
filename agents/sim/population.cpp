#include "agents/sim/population.h"

#include "agents/match.h"
#include "agents/purb.h"
#include "engine/random.h"
#include "engine/reliability.h"

namespace trails {
namespace {

/// Of the paper's games, 222 were against PURB, 112 between people in the US and Israel, and 64
/// against the unreliable PURB in Lebanon. These are each culture's share.
constexpr double kAgainstPurb = 222.0 / 3;
constexpr double kBetweenPeople = 112.0 / 2;
constexpr double kAgainstUnreliable = 64;

std::pair<std::string, std::unique_ptr<Agent>> drawPartner(const Profile& profile, Rng& rng) {
  const bool lebanon = profile.name == "lebanon";
  if (rng.chance(kAgainstPurb / (kAgainstPurb + (lebanon ? kAgainstUnreliable : kBetweenPeople))))
    return {"purb", makePurb(false)};
  if (lebanon) return {"purb:unreliable=true", makePurb(true)};
  return {"sim:profile=" + profile.name, makeSimulatedPerson(profile)};
}

std::optional<double> meanReliability(const Record& record, Seat seat) {
  double sum = 0;
  int count = 0;
  walk(record, [&](const State& before, const Event& event, const State&) {
    const auto* transfer = std::get_if<Transferred>(&event);
    if (!transfer) return;
    if (const auto kept =
            reliability(before, seat, transfer->sent[seat], ReliabilityMeasure::Gain)) {
      sum += *kept;
      ++count;
    }
  });
  return count == 0 ? std::nullopt : std::optional(sum / count);
}

}  // namespace

std::vector<Record> simulateTrainingGames(const Profile& profile, const TrainingBoards& boards,
                                          std::size_t games, std::uint64_t seed) {
  std::vector<Record> records;
  const std::unique_ptr<Agent> person = makeSimulatedPerson(profile);
  for (std::size_t game = 0; game < games; ++game) {
    RecordHeader header;
    header.seed = deriveSeed(deriveSeed(seed, profile.name), game);
    Rng rng(header.seed);
    const auto role = static_cast<Role>(game % 3);
    const std::vector<ScenarioPtr>& fitting =
        role == Role::CoDependent ? boards.coDependent : boards.oneSided;
    header.scenario = fitting[game / 3 % fitting.size()]->withFirstProposer(kSeats[rng.index(2)]);
    const Seat seat = role == Role::CoDependent   ? kSeats[rng.index(2)]
                      : role == Role::Independent ? Seat::Zero
                                                  : Seat::One;

    const auto [spec, partner] = drawPartner(profile, rng);
    PerSeat<Agent*> agents;
    agents[seat] = person.get();
    agents[other(seat)] = partner.get();
    header.agents[seat] = "sim:profile=" + profile.name;
    header.agents[other(seat)] = spec;
    for (const Seat each : kSeats) header.kinds[each] = kindOfAgent(header.agents[each]);
    records.push_back(playRecorded(header, agents));
  }
  return records;
}

PerRole meanReliability(const std::vector<Record>& records) {
  PerRole means{};
  PerRole counts{};
  for (const Record& record : records)
    for (const Seat seat : kSeats) {
      if (record.header.kinds[seat] != PlayerKind::Simulated) continue;
      const std::size_t role = roleOf(Game(*record.header.scenario).state(), seat);
      if (const std::optional<double> mean = meanReliability(record, seat))
        means[role] += (*mean - means[role]) / ++counts[role];
    }
  return means;
}

Profile fitProfile(Profile profile, const TrainingBoards& boards, std::size_t games,
                   std::uint64_t seed) {
  const auto logOdds = [](double p) { return std::log((p + 0.001) / (1.001 - p)); };
  profile.keeping = {};
  for (int step = 0; step < 14; ++step) {
    const PerRole shown = meanReliability(simulateTrainingGames(profile, boards, games, seed));
    for (std::size_t role = 0; role < shown.size(); ++role)
      profile.keeping[role] += 1.2 * (logOdds(profile.published[role]) - logOdds(shown[role]));
  }
  return profile;
}

}  // namespace trails
