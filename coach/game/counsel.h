#pragma once

#include "agents/reasoner.h"
#include "coach/game/transcript.h"

namespace trails::coach {

/// Advice on the decision that `view` awaits, from a reasoner that is started afresh and shown the
/// transcript. Empty when there is no real choice, or nothing new to say. Its id is left at 0.
std::optional<Advice> counsel(Reasoner& reasoner, std::uint64_t seed, const Transcript& transcript,
                              const View& view);

/// "Going by simulated people" or "Going by earlier games", to stand before a model's estimate.
std::string basisOf(const Reasoner& reasoner);

/// "offer 2 gray for 3 yellow", "stay" and the like.
std::string imperative(const Action& action, const Palette& palette);

}  // namespace trails::coach
