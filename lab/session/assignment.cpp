#include "lab/session/assignment.h"

#include <algorithm>
#include <limits>
#include <map>
#include <numeric>
#include <set>
#include <tuple>

#include "engine/random.h"
#include "lab/session/matching.h"

namespace trails::lab {
namespace {

/// Without a waiting room nobody has a mate, and so all are.
bool balancedTogether(const Subject& a, const Subject& b) { return (a.mate == 0) == (b.mate == 0); }

/// Whether they have gone without a person whom their condition was to give them.
bool stranded(const Subject& subject) {
  const auto withPerson = [](const Played& played) { return played.partner != 0; };
  return subject.ending == Ending::Unmatched || subject.flags.contains("stand_in") ||
         (!subject.taking() && std::ranges::none_of(subject.games, withPerson));
}

/// How many subjects there are in each condition and order.
class Census {
 public:
  Census(const Study& study, const std::vector<Subject>& subjects, const Subject& next,
         const InTouch& inTouch)
      : study_(study), inCondition_(study.conditions.size()) {
    for (const Subject& subject : subjects) {
      const bool sameSitting = subject.sitting == next.sitting;
      if (!subject.condition) {
        toCome_ += subject.ending == Ending::None && sameSitting ? 1 : 0;
        continue;
      }
      ++arrivals_;
      newOrder_ = std::max(newOrder_, subject.order + 1);
      if (!balancedTogether(subject, next)) continue;
      Count& cell = cells_[{*subject.condition, subject.order}];
      ++inCondition_[*subject.condition];
      ++inOrder_[subject.order];
      ++cell.places;
      if (!sameSitting) continue;
      if (stranded(subject)) {
        ++cell.stranded;
      } else if (subject.taking() && inTouch(subject)) {
        ++cell.present;
        if (std::ssize(subject.games) < firstGameWithPerson(study, subject)) ++cell.unpaired;
      }
    }
    for (std::size_t condition = 0; condition < inCondition_.size(); ++condition)
      leastFilled_ = std::min(leastFilled_, filled(condition));
  }

  std::uint64_t arrivals() const { return arrivals_; }

  std::vector<int> ordersFor(std::size_t condition) const {
    std::vector<int> orders(
        static_cast<std::size_t>(study_.order == GameOrder::Latin ? study_.paidGames() : 1));
    std::iota(orders.begin(), orders.end(), study_.order == GameOrder::Shuffled ? newOrder_ : 0);
    if (study_.order == GameOrder::Shuffled && !study_.conditions[condition].pairsWith.empty())
      for (const auto& [order, count] : inOrder_) orders.push_back(order);
    return orders;
  }

  /// The least goes first.
  auto rank(std::size_t condition, int order) const {
    const Condition& own = study_.conditions[condition];
    bool needed = false;
    int codes = 1;  // That it takes before everyone there has partners.
    if (!own.pairsWith.empty() && !study_.matching.waitingRoom) {
      const int group = smallestGroup(study_, condition);
      const Count theirs = total(own.pairsWith, order);
      const Count ours = total(study_.conditions[own.pairsWith.front()].pairsWith, order);
      const bool oneSide = own.mayMeet(condition);
      const bool even = oneSide ? theirs.unpaired % 2 == 0 : theirs.unpaired == ours.unpaired;
      needed = even ? ours.present > 0 && ours.present < group
                    : oneSide || theirs.unpaired > ours.unpaired;
      // Where people come too slowly to meet, each would otherwise draw the next in after them.
      const double lead = (filled(condition) - leastFilled_) * own.weight;
      if (ours.stranded + theirs.stranded > 0 && lead > std::max(group, 2)) needed = false;
      codes = ours.present > 0 ? 2 : group * (oneSide ? 1 : 2);
    }
    const auto used = inOrder_.find(order);
    return std::tuple(!needed, !needed && codes > toCome_, filled(condition),
                      total({condition}, order).places, used == inOrder_.end() ? 0 : used->second);
  }

 private:
  struct Count {
    int places = 0;
    int present = 0;   ///< Still taking part.
    int unpaired = 0;  ///< Yet to begin their first game with a person.
    int stranded = 0;
  };

  double filled(std::size_t condition) const {
    return static_cast<double>(inCondition_[condition]) / study_.conditions[condition].weight;
  }

  Count total(const std::vector<std::size_t>& conditions, int order) const {
    Count sum;
    for (const std::size_t condition : conditions)
      if (const auto cell = cells_.find({condition, order}); cell != cells_.end())
        sum = {sum.places + cell->second.places, sum.present + cell->second.present,
               sum.unpaired + cell->second.unpaired, sum.stranded + cell->second.stranded};
    return sum;
  }

  const Study& study_;
  std::vector<int> inCondition_;
  std::map<int, int> inOrder_;
  std::map<std::pair<std::size_t, int>, Count> cells_;
  std::uint64_t arrivals_ = 0;
  double leastFilled_ = std::numeric_limits<double>::max();
  int toCome_ = 0;
  int newOrder_ = 0;
};

/// Each row of a Latin square has a cycle of its own, or seats would go with orders.
int freeOrdinal(const Study& study, const std::vector<Subject>& subjects, const Subject& next,
                const Assignment& place) {
  std::set<int> held;
  for (const Subject& subject : subjects)
    if (subject.condition == place.condition && balancedTogether(subject, next) &&
        (study.order != GameOrder::Latin || subject.order == place.order))
      held.insert(subject.ordinal);
  int ordinal = 0;
  while (held.contains(ordinal)) ++ordinal;
  return ordinal;
}

/// Whether a subject can have the condition when their mate has the other.
bool goesWith(const Study& study, std::size_t condition, std::size_t mates) {
  const Condition& theirs = study.conditions[mates];
  return theirs.pairsWith.empty() ? condition == mates : theirs.mayMeet(condition);
}

}  // namespace

Assignment assign(const Study& study, const std::vector<Subject>& subjects, const Subject& next,
                  std::uint64_t seed, const InTouch& inTouch) {
  const Census census(study, subjects, next, inTouch);
  Rng rng(deriveSeed(deriveSeed(seed, "assignment"), census.arrivals()));
  std::vector<std::size_t> conditions(study.conditions.size());
  std::iota(conditions.begin(), conditions.end(), 0);
  rng.shuffle(conditions);
  const Subject* mate =
      next.mate != 0 ? &subjects[static_cast<std::size_t>(next.mate - 1)] : nullptr;
  std::vector<Assignment> places;
  for (const std::size_t condition : conditions) {
    if (mate != nullptr && mate->condition) {
      if (goesWith(study, condition, *mate->condition)) places.push_back({condition, mate->order});
      continue;
    }
    std::vector<int> orders = census.ordersFor(condition);
    rng.shuffle(orders);
    for (const int order : orders) places.push_back({condition, order});
  }
  Assignment place = std::ranges::min(
      places, {}, [&](const Assignment& each) { return census.rank(each.condition, each.order); });
  place.ordinal = freeOrdinal(study, subjects, next, place);
  return place;
}

int smallestGroup(const Study& study, std::size_t condition) {
  const Condition& own = study.conditions[condition];
  const int partners = study.matching.rematch == Rematch::Strangers ? own.gamesWithPeople() : 1;
  return own.mayMeet(condition) ? partners + 2 - partners % 2 : partners;
}

void counterbalance(const Treatment& own, std::optional<Seat> partnerSeat, SubjectId subject,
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
