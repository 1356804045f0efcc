#pragma once

#include "engine/event.h"

namespace trails::sim {

/// What a person remembers of the transfers.
struct Trust {
  double lies = 0;     ///< Each counts by the share of the promise that did not come.
  double grudge = 0;   ///< From 0 to 1. It rises with every lie, and hardly fades.
  double lastLie = 0;  ///< From 0 to 1. It lasts until a promise as large is kept.
  int lastLieChips = 1;
  bool tested = false;  ///< The partner has had a promise to keep.
  int chipsReceived = 0;
  double pointsReceived = 0;
  int idleRounds = 0;     ///< Since a chip last came.
  ChipSet withheld;       ///< Chips that it needs and has paid for, and that have not come.
  int paidInVain = 0;     ///< The deals in which it paid for those.
  int ownLiesInARow = 0;  ///< Deals in which it was paid, and sent under half of its promise.

  void observe(const View& before, const Transferred& transfer);
  /// From 0 to 1: how far the partner has earned trust by paying.
  double earned(const Rules& rules) const;
};

}  // namespace trails::sim
