#include "agents/pal/horizon.h"

#include "engine/game.h"

namespace trails::pal {

State afterMoves(const State& state, Seat pal, const std::optional<Square>& step) {
  State moving = state;
  moving.phase = Phase::Move;
  Game game(moving);
  game.apply(pal, Move{step});
  game.apply(other(pal), Move{walkOrWait(state, other(pal))});
  return game.state();
}

Horizon::Horizon(const PeopleModel& model, const State& state, Seat pal,
                 std::span<const std::optional<Square>> moves)
    : goal_(&model.goal) {
  for (const std::optional<Square>& step : moves) {
    const State next = afterMoves(state, pal, step);
    if (next.phase == Phase::Over) {
      bestFinalScore_ = std::max<double>(bestFinalScore_, next.score(pal));
    } else {
      const Situation situation(next, pal);
      open_.push({situation.features(), Leaf(model, next, pal, situation)});
    }
  }
}

void Horizon::fill(std::size_t palRunning) {
  std::array<double, 11>& values = values_[palRunning];
  values.fill(bestFinalScore_);
  for (const Ending& ending : open_) {
    std::array<Features, 11> rows;
    std::array<Chances, 11> chances;
    for (std::size_t person = 0; person < rows.size(); ++person) {
      rows[person] = ending.features;
      rows[person][Feature::OwnReliability] = static_cast<float>(palRunning) / 10;
      rows[person][Feature::PartnerReliability] = static_cast<float>(person) / 10;
    }
    goal_->predict(rows, chances);
    for (std::size_t person = 0; person < rows.size(); ++person)
      values[person] = std::max(values[person], ending.leaf.value(chances[person][1]));
  }
  known_[palRunning] = true;
}

}  // namespace trails::pal
