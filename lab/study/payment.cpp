#include "lab/study/payment.h"

#include <fmt/core.h>

#include <algorithm>
#include <numeric>

#include "engine/random.h"

namespace trails::lab {
namespace {

std::int64_t paidPoints(PaidGames games, const std::vector<int>& points, std::uint64_t seed) {
  if (points.empty()) return 0;
  if (games == PaidGames::Random) return points[Rng(seed).index(points.size())];
  if (games == PaidGames::Best) return *std::max_element(points.begin(), points.end());
  return std::accumulate(points.begin(), points.end(), std::int64_t{0});
}

Money rounded(Money amount, Money step, Rounding rounding) {
  if (rounding == Rounding::Up) amount += step - 1;
  if (rounding == Rounding::Nearest) amount += step / 2;
  return amount / step * step;
}

}  // namespace

Money smallestCoin(int decimals) {
  Money coin = kUnit;
  while (decimals-- > 0) coin /= 10;
  return coin;
}

std::string PaymentRule::format(Money amount) const {
  if (decimals == 0) return std::to_string(amount / kUnit);
  return fmt::format("{}.{:0{}}", amount / kUnit, amount % kUnit / smallestCoin(decimals),
                     decimals);
}

Payout payout(const PaymentRule& rule, const std::vector<int>& points, std::uint64_t seed) {
  Payout paid{paidPoints(rule.games, points, seed), rule.showUp, 0};
  if (paid.points <= 0 || rule.perPoint == 0) return paid;
  // Points beyond these earn more than any cap, and would overflow.
  const std::int64_t counted = std::min(paid.points, 2 * kMostMoney / rule.perPoint);
  paid.bonus =
      std::min(rule.maxBonus, rounded(counted * rule.perPoint, rule.roundTo, rule.rounding));
  return paid;
}

}  // namespace trails::lab
