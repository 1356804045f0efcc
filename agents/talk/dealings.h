#pragma once

#include <optional>

#include "engine/event.h"

namespace trails::talk {

/// What a seat can truthfully say about the game so far. It is made from shown events alone, so
/// nothing in it depends on a sealed choice, and a resumed game has the same.
struct Dealings {
  /// An agreement whose transfer has been shown.
  struct Deal {
    Offer agreed;      ///< From the seat's side.
    ChipSet keptBack;  ///< What the seat promised and did not send.
    ChipSet missed;    ///< What the partner promised and did not send.
  };

  std::optional<Deal> last;
  int chipsPromised = 0;  ///< By the seat, in all deals.
  int chipsSent = 0;      ///< Of those.

  void observe(const View& before, const Event& event);
};

}  // namespace trails::talk
