#include "learned/menu.h"

#include <algorithm>

namespace trails {
namespace {

ChipSet first(int count, const ChipSet& chips, const std::array<Color, kMaxColors>& order) {
  ChipSet taken;
  for (const Color color : order) {
    if (count <= 0) break;
    taken += ChipSet(color, std::min(count, chips[color]));
    count -= chips[color];
  }
  return taken;
}

}  // namespace

Need needOf(const State& state, Seat seat) {
  const Player& player = state.players[seat];
  return state.scenario->paths(seat).need(player.position, player.chips,
                                          state.players[other(seat)].chips);
}

Piles::Piles(const State& state, Seat giver)
    : Piles(state.players[giver].chips, needOf(state, giver), needOf(state, other(giver))) {}

Piles::Piles(const ChipSet& held, const Need& giver, const Need& receiver)
    : needed_(common(receiver.missing, held)), spare_(held - giver.cost - needed_) {
  // More of a needed colour would be needed chips under another name.
  for (const Color color : kColors)
    if (needed_[color] > 0) spare_.set(color, 0);
  // The largest heap goes first, so that a bundle has few colours and so few subsets.
  const auto largest =
      std::ranges::max_element(order_, {}, [this](Color color) { return spare_[color]; });
  std::rotate(order_.begin(), largest, largest + 1);
}

ChipSet Piles::take(int needed, int spare) const {
  return first(needed, needed_, kColors) + first(spare, spare_, order_);
}

Bundles bundles(const Piles& piles, int most) {
  Bundles all;
  for (int needed = 0; needed <= std::min(most, piles.needed()); ++needed)
    for (int spare = 0; spare <= std::min(most - needed, piles.spare()); ++spare)
      all.push(piles.take(needed, spare));
  if (piles.needed() > most) all.push(piles.take(piles.needed(), 0));
  return all;
}

Bundles subsets(const ChipSet& promise, std::size_t most) {
  std::size_t count = 1;
  for (const Color color : kColors)
    count = std::min(count * static_cast<std::size_t>(promise[color] + 1), most + 1);
  Bundles all;
  if (count <= most) {
    forEachSubset(promise, [&](const ChipSet& subset) { all.push(subset); });
    return all;
  }
  const int steps = std::min(static_cast<int>(most) - 1, promise.total());
  for (int step = 0; step <= steps; ++step)
    all.push(first(promise.total() * step / steps, promise, kColors));
  return all;
}

std::optional<Square> walkOrWait(const State& state, Seat seat) {
  return lastChanceToStep(state, seat) || state.independent(seat) ? state.bestStep(seat)
                                                                  : std::nullopt;
}

}  // namespace trails
