#include "engine/scenario.h"

#include "engine/random.h"

namespace trails {

Scenario::Scenario(Setup setup) : Setup(std::move(setup)) {
  const Square first = players[Seat::Zero].goal;
  const Square second = players[Seat::One].goal;
  paths_[Seat::Zero] = std::make_shared<const Paths>(board, first, rules);
  paths_[Seat::One] =
      first == second ? paths_[Seat::Zero] : std::make_shared<const Paths>(board, second, rules);

  const auto mix = [this](auto value) {
    fingerprint_ = deriveSeed(fingerprint_, static_cast<std::uint64_t>(value));
  };
  mix(board.width);
  for (const Color color : board.squares) mix(color);
  for (const PlayerSetup& player : players.values) {
    mix(board.index(player.start));
    mix(board.index(player.goal));
    for (const Color color : kColors) mix(player.chips[color]);
  }
}

ScenarioPtr Scenario::withFirstProposer(Seat seat) const {
  auto copy = std::make_shared<Scenario>(*this);
  copy->rules.firstProposer = seat;
  return copy;
}

}  // namespace trails
