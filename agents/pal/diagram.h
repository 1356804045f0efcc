#pragma once

#include <optional>
#include <vector>

#include "learned/people_model.h"

// What PAL's influence diagram is made of (Haim, Gal, Gelfand and Kraus, 2012): the candidates at
// each node, and the leaf. docs/pal.md gives the reasons for each.

namespace trails::pal {

/// The diagram's two rounds. Where scoring needs a search, it has only the second.
enum class Stage : std::uint8_t { First, Second };
inline Stage rootStage(const State& state) {
  return state.scenario->quick() ? Stage::First : Stage::Second;
}

/// PAL's offers, of the kinds seen in training. Passing is a candidate besides.
std::vector<Offer> candidateOffers(const State& state, Seat pal, Stage stage,
                                   const std::set<OfferKind>& kinds);
/// What PAL might send of its promise.
Bundles candidateTransfers(const State& state, const ChipSet& promise, Stage stage);
/// What the person might send of theirs.
Bundles personsTransfers(const State& state, const ChipSet& promise);
/// Inside the diagram PAL stays, or steps along its best path.
SmallList<std::optional<Square>, 2> candidateMoves(const State& state, Seat pal);

/// Reliabilities are kept in tenths, so that states which differ by less are one state.
int tenths(double reliability);
int nextRunningTenths(int running, int latest, double alpha);

/// Equation 3. Its f is the score on the goal once the missing chips have come, or else the current
/// score without the goal bonus, and each is raised by what PAL may yet win.
struct Leaf {
  double reached = 0;
  double notReached = 0;

  Leaf() = default;
  Leaf(const PeopleModel& model, const State& state, Seat pal, const Situation& situation);
  double value(double chanceOfGoal) const {
    return chanceOfGoal * reached + (1 - chanceOfGoal) * notReached;
  }
};

}  // namespace trails::pal
