#pragma once

#include <vector>

#include "lab/session/study_game.h"

namespace trails::lab {

/// The condition for the next subject to arrive: one that completes a pair if any does, then the
/// one furthest below its share, then by a seeded draw. Those who dropped out before their first
/// game leave their places open.
std::size_t assignCondition(const Study& study, const std::vector<Subject>& subjects,
                            std::uint64_t seed);

/// Whether the two may play their game of that number together.
bool mayPair(const Study& study, const Subject& a, const Subject& b, int game);

/// Whether anyone, here or yet to arrive, could still become the partner of a subject in the lobby.
bool partnerMayCome(const Study& study, const std::vector<Subject>& subjects,
                    const Subject& waiting);

/// Seats `subject` against `partner`, and picks the first proposer. What the conditions leave open
/// goes through all its combinations as `turn` counts up.
void counterbalance(const Condition& own, std::optional<Seat> partnerSeat, SubjectId subject,
                    const Occupant& partner, int turn, GameSetup& setup);

}  // namespace trails::lab
