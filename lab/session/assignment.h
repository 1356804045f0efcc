#pragma once

#include <functional>
#include <vector>

#include "lab/session/study_game.h"

namespace trails::lab {

struct Assignment {
  std::size_t condition = 0;
  int order = 0;
  int ordinal = 0;
};

/// Whether a subject who takes part is connected, or soon expected back.
using InTouch = std::function<bool(const Subject&)>;

/// The place of a subject who has none yet. First comes one that others need filled to have
/// partners, then the condition furthest below its share, then its least used order, then a seeded
/// draw. Everyone who has been assigned counts, however they ended, or a condition that loses
/// people would draw the later arrivals too. `subjects` includes the unused codes.
///
/// After a waiting room, the second of a pair joins the first, and those who found no mate are
/// balanced among themselves.
Assignment assign(const Study& study, const std::vector<Subject>& subjects, const Subject& next,
                  std::uint64_t seed, const InTouch& inTouch = &Subject::taking);

/// The fewest subjects of one order among whom a condition's games with people can all be matched.
/// If it pairs with other conditions, that is for its own side.
int smallestGroup(const Study& study, std::size_t condition);

/// Seats `subject` against `partner`, and picks the first proposer. What the treatments leave open
/// goes through all its combinations as `turn` counts up.
void counterbalance(const Treatment& own, std::optional<Seat> partnerSeat, SubjectId subject,
                    const Occupant& partner, int turn, GameSetup& setup);

}  // namespace trails::lab
