#include "agents/sim/trust.h"

#include <algorithm>
#include <cmath>

#include "agents/sim/appraisal.h"
#include "learned/menu.h"

namespace trails::sim {
namespace {

/// The share of a grudge that one kept promise takes away.
constexpr double kForgiveness = 0.1;
/// Payments worth about this many chips earn most of a person's trust.
constexpr double kConvincingChips = 6;

}  // namespace

void Trust::observe(const View& before, const Transferred& transfer) {
  const ChipSet& received = transfer.sent[other(before.seat)];
  idleRounds = received.empty() ? idleRounds + 1 : 0;
  const ChipSet promised = before.agreement().value_or(Offer()).get;
  if (promised.empty() && received.empty()) return;
  const ChipSet& sent = transfer.sent[before.seat];
  if (const int own = before.agreement().value_or(Offer()).give.total(); own > 0)
    ownLiesInARow = 2 * sent.total() >= own ? 0 : ownLiesInARow + (received.empty() ? 0 : 1);
  withheld -= received;
  if (withheld.empty()) paidInVain = 0;
  const ChipSet unsent = common(promised, needOf(before.state, before.seat).missing) - received;
  if (!unsent.empty() && !sent.empty()) {
    withheld += unsent - withheld;
    ++paidInVain;
  }

  const Appraisal appraisal(before);
  const double points = appraisal.getting(received).benefit;
  chipsReceived += received.total();
  pointsReceived += points;
  const double due = received == promised ? points : appraisal.getting(promised).benefit;
  if (due <= 0) return;

  const double kept = std::clamp(points / due, 0.0, 1.0);
  // A small promise, kept, does not make up for a large one that was broken.
  const double amends = kept * std::min(1.0, 1.0 * received.total() / lastLieChips);
  tested = true;
  lies += 1 - kept;
  grudge = kept < 1 ? grudge + (1 - grudge) * (1 - kept) / 2 : grudge * (1 - kForgiveness * amends);
  lastLie *= 1 - amends;
  if (1 - kept <= lastLie) return;
  lastLie = 1 - kept;
  lastLieChips = promised.total();
}

double Trust::earned(const Rules& rules) const {
  return std::tanh(pointsReceived / (kConvincingChips * std::max(1, rules.chipValue)));
}

}  // namespace trails::sim
