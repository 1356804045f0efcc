#include "boards/generator.h"

#include <fmt/core.h>

#include "engine/random.h"

namespace trails {
namespace {

constexpr std::size_t kColorCount = 4;
constexpr Square kGoal{6, 2};

/// A full bag. With `scarce`, it holds at most one chip of that colour.
ChipSet drawBag(Rng& rng, std::optional<Color> scarce) {
  ChipSet bag = scarce ? ChipSet(*scarce, rng.between(0, 1)) : ChipSet();
  while (bag.total() < kStudyChips)
    if (const Color color = kColors[rng.index(kColorCount)]; color != scarce) bag.add(color);
  return bag;
}

/// Most boards have a way round any one colour, so the scarce ones are made more common.
Board drawBoard(Rng& rng, const PerSeat<std::optional<Color>>& scarce) {
  Board board{kStudyWidth, kStudyHeight, {}};
  for (int y = 0; y < kStudyHeight; ++y)
    for (int x = 0; x < kStudyWidth; ++x) {
      const bool upper = y == kGoal.y ? rng.chance(0.5) : y < kGoal.y;
      const std::optional<Color>& favoured = scarce[upper ? Seat::Zero : Seat::One];
      board.squares.push_back(favoured && rng.chance(0.45) ? *favoured
                                                           : kColors[rng.index(kColorCount)]);
    }
  return board;
}

/// A quick test before the path tables are built: the fewest squares of a colour on the way.
int fewestOnTheWay(const Board& board, Square start, Color color) {
  std::array<int, kStudyWidth> fewest{};
  const int down = start.y < kGoal.y ? 1 : -1;
  for (int y = start.y; y != kGoal.y + down; y += down)
    for (std::size_t x = y == start.y ? 1 : 0; x < fewest.size(); ++x) {
      const int before = x == 0         ? fewest[0]
                         : y == start.y ? fewest[x - 1]
                                        : std::min(fewest[x], fewest[x - 1]);
      fewest[x] = before + (board.at({static_cast<int>(x), y}) == color ? 1 : 0);
    }
  return fewest.back();
}

}  // namespace

Setup generateBoard(Dependence condition, std::uint64_t seed) {
  Rng rng(deriveSeed(seed, name(condition)));
  Setup setup;
  setup.name = fmt::format("{}-{}", name(condition), seed);
  setup.palette.entries = {{'B', "blue"}, {'G', "gray"}, {'R', "red"}, {'Y', "yellow"}};
  std::array<Color, kColorCount> order{kColors[0], kColors[1], kColors[2], kColors[3]};
  rng.shuffle(order);
  PerSeat<std::optional<Color>> scarce;
  if (condition == Dependence::CoDependent) scarce[Seat::Zero] = order[0];
  if (condition != Dependence::Independent) scarce[Seat::One] = order[1];

  for (;;) {
    setup.board = drawBoard(rng, scarce);
    bool promising = true;
    for (const Seat seat : kSeats) {
      const Square start{0, seat == Seat::Zero ? 0 : kStudyHeight - 1};
      setup.players[seat] = {start, kGoal, drawBag(rng, scarce[seat])};
      if (const std::optional<Color>& color = scarce[seat])
        promising = promising && fewestOnTheWay(setup.board, start, *color) -
                                         setup.players[seat].chips[*color] ==
                                     kStudyMissing;
    }
    if (!promising) continue;
    const Scenario scenario(setup);
    const auto fits = [&](Seat seat) {
      const PlayerSetup& player = setup.players[seat];
      const Settlement alone = scenario.paths(seat).settle(player.start, player.chips);
      // A player that cannot step at all would end the game in three rounds.
      return alone.path.size() >= 2 && (alone.end == kGoal) != scarce[seat].has_value();
    };
    if (fits(Seat::Zero) && fits(Seat::One) && checkStudyConstraints(scenario, condition).empty())
      return setup;
  }
}

}  // namespace trails
