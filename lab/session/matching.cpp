#include "lab/session/matching.h"

#include <algorithm>
#include <numeric>

#include "engine/random.h"

namespace trails::lab {
namespace {

/// Whether someone already assigned lacks a partner that this condition would supply.
bool completesPair(const Study& study, const std::vector<int>& counts, std::size_t condition) {
  const Condition& own = study.conditions[condition];
  if (own.pairsWith.empty()) return false;
  const auto total = [&](const std::vector<std::size_t>& side) {
    int sum = 0;
    for (const std::size_t member : side) sum += counts[member];
    return sum;
  };
  if (own.mayMeet(condition)) return total(own.pairsWith) % 2 == 1;
  return total(own.pairsWith) > total(study.conditions[own.pairsWith.front()].pairsWith);
}

bool haveMet(const Subject& a, const Subject& b) {
  return std::any_of(a.games.begin(), a.games.end(),
                     [&](const Played& played) { return played.partner == b.id; });
}

}  // namespace

std::size_t assignCondition(const Study& study, const std::vector<Subject>& subjects,
                            std::uint64_t seed) {
  std::vector<int> counts(study.conditions.size());
  std::uint64_t arrivals = 0;
  for (const Subject& subject : subjects) {
    if (!subject.condition) continue;
    ++arrivals;
    if (subject.taking() || !subject.games.empty()) ++counts[*subject.condition];
  }
  std::vector<std::size_t> order(counts.size());
  std::iota(order.begin(), order.end(), 0);
  Rng(deriveSeed(deriveSeed(seed, "assignment"), arrivals)).shuffle(order);
  const auto rank = [&](std::size_t condition) {
    return std::pair(!completesPair(study, counts, condition),
                     static_cast<double>(counts[condition]) / study.conditions[condition].weight);
  };
  return *std::min_element(order.begin(), order.end(),
                           [&](std::size_t a, std::size_t b) { return rank(a) < rank(b); });
}

bool mayPair(const Study& study, const Subject& a, const Subject& b, int game) {
  if (a.id == b.id || !study.conditions[*a.condition].mayMeet(*b.condition)) return false;
  if (game == 1 || study.matching.rematch == Rematch::Any) return true;
  return haveMet(a, b) == (study.matching.rematch == Rematch::Partners);
}

bool partnerMayCome(const Study& study, const std::vector<Subject>& subjects,
                    const Subject& waiting) {
  const int game = pageOf(study, waiting).game;
  return std::any_of(subjects.begin(), subjects.end(), [&](const Subject& candidate) {
    if (candidate.ending != Ending::None) return false;
    if (!candidate.condition) return game == 1 || study.matching.rematch != Rematch::Partners;
    return static_cast<int>(candidate.games.size()) < game &&
           mayPair(study, waiting, candidate, game);
  });
}

void counterbalance(const Condition& own, std::optional<Seat> partnerSeat, SubjectId subject,
                    const Occupant& partner, int turn, GameSetup& setup) {
  // Two turns give each seat and each first proposer once, and four give every combination.
  const bool odd = turn % 2 == 1;
  Seat seat = odd ? Seat::One : Seat::Zero;
  if (partnerSeat) seat = other(*partnerSeat);
  if (own.seat) seat = *own.seat;
  const bool fixedSeat = own.seat || partnerSeat;
  const bool partnerOpens = odd != (!fixedSeat && turn % 4 >= 2);
  setup.seats[seat] = {subject, {}};
  setup.seats[other(seat)] = partner;
  setup.firstProposer = own.firstProposer.value_or(partnerOpens ? other(seat) : seat);
}

}  // namespace trails::lab
