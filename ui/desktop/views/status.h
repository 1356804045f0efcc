#pragma once

#include <optional>

#include "engine/state.h"
#include "ui/desktop/views/scene.h"

namespace trails::desktop {

/// Whether the game ends if this player stays once more.
bool lastStay(const State& state, Seat seat);

/// A player's name, current score, chips and dormancy, cut off the top of `column`. The score is
/// empty while it is being worked out.
void playerCard(const Scene& scene, Rect& column, const State& state, Seat seat,
                std::optional<int> score);

/// The round and its phases, in the middle of `room`.
void phaseStrip(Ui& ui, const Rect& room, const State& state);

/// A line of the top bar, such as whose turn it is.
void banner(Ui& ui, const Rect& box, std::string_view text, bool urgent);

/// Both scores, term by term, cut off the top of `column`.
void scoreTable(const Scene& scene, Rect& column, const PerSeat<Settlement>& settlements,
                double rowHeight);

/// A paragraph on the rules, from the string `key`, with their numbers filled in.
std::string ruleText(const Strings& strings, const std::string& key, const Rules& rules);

}  // namespace trails::desktop
