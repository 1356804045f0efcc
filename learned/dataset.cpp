#include "learned/dataset.h"

#include <algorithm>

#include "learned/offer_counts.h"
#include "learned/partner_model.h"
#include "learned/reputation.h"

namespace trails {
namespace {

bool isPerson(const Record& record, Seat seat) {
  return record.header.kinds[seat] != PlayerKind::Agent;
}

/// Adds what one person did in one game.
class Observer {
 public:
  Observer(Observations& all, OfferCounts& offers, const Record& record, Seat person, double alpha)
      : all_(all),
        offers_(offers),
        person_(person),
        id_(all.people++),
        reputations_(alpha),
        rng_(record.header.seed) {
    bool playedToEnd = true;
    const Replay replay = walk(record, [&](const State& before, const Event& event, const State&) {
      if (const auto taken = actionIn(before, event, person); taken && taken->asked)
        playedToEnd = taken->chosen();
      const auto* transfer = std::get_if<Transferred>(&event);
      if (transfer && !transfer->sent[person].empty()) lastPayment_ = transfer->round;
    });
    // A game that was cut short, or finished for the person, says nothing about who would have
    // reached the goal.
    const std::optional<Result>& result = replay.result();
    if (playedToEnd && result && result->reason != EndReason::Aborted &&
        result->forfeits == PerSeat<bool>())
      end_ = replay.state();
  }

  void see(const State& recorded, const Event& event) {
    const State before = reputations_.shown(recorded);
    if (end_ && before.round > outlooks_) outlook(before);
    if (const auto seen = observationOf(before, reputations_.conduct(), event, person_)) {
      if (seen->kind == Observation::Kind::Proposal)
        proposal(before, seen->offer);
      else
        (seen->kind == Observation::Kind::Answer ? all_.accept : all_.transfer)
            .push_back({seen->features, seen->label, id_});
    }
    all_.steps.observe(before, event, person_);
    reputations_.observe(before, event);
  }

 private:
  void proposal(const State& state, const Offer& offer) {
    offers_.add(state, person_, offer);
    if (all_.proposals.size() >= kMostProposals * kLanes) return;
    const std::array<Features, kLanes> group = amongRivals(state, person_, offer, rng_);
    for (std::size_t i = 0; i < kLanes; ++i)
      all_.proposals.push_back({group[i], i == 0 ? 1U : 0U, id_});
  }

  void outlook(const State& state) {
    const Seat seat = other(person_);
    const Features features = Situation(state, seat, reputations_.conduct()).features();
    all_.goal.push_back({features, end_->independent(seat) ? 1U : 0U, id_});
    all_.pays.push_back({features, lastPayment_ >= state.round ? 1U : 0U, id_});
    outlooks_ = state.round;
  }

  Observations& all_;
  OfferCounts& offers_;
  Seat person_;
  std::size_t id_;
  Reputations reputations_;
  Rng rng_;
  std::optional<State> end_;
  int lastPayment_ = 0;  ///< The last round in which the person sends a chip.
  int outlooks_ = 0;     ///< The last round whose start has been added.
};

}  // namespace

std::size_t StepCounts::occasion(const State& state, Seat seat) {
  if (lastChanceToStep(state, seat)) return 2;
  return state.independent(seat) ? 1 : 0;
}

void StepCounts::observe(const State& before, const Event& event, Seat seat) {
  const auto* moved = std::get_if<Moved>(&event);
  if (!moved || !actionIn(before, event, seat)->chosen() || !before.bestStep(seat)) return;
  asked[occasion(before, seat)] += 1;
  stepped[occasion(before, seat)] += moved->to[seat] ? 1 : 0;
}

std::optional<Observation> observationOf(const State& before, const PerSeat<Conduct>& conduct,
                                         const Event& event, Seat seat) {
  const std::optional<TakenAction> taken = actionIn(before, event, seat);
  if (!taken || !taken->chosen()) return std::nullopt;
  using Seen = std::optional<Observation>;
  using Kind = Observation::Kind;
  const auto seen = [&](Kind kind, const Offer& offer, bool proposes, std::size_t label) {
    return Seen({kind, offer, Situation(before, seat, conduct).with(offer, proposes), label});
  };
  return std::visit(
      Overloaded{[&](const Pass&) { return seen(Kind::Proposal, {}, true, 0); },
                 [&](const Propose& made) { return seen(Kind::Proposal, made.offer, true, 0); },
                 [&](const Respond& answer) {
                   if (!before.canAccept()) return Seen();
                   return seen(Kind::Answer, before.offer.flipped(), false, answer.accept ? 1 : 0);
                 },
                 [&](const Transfer& transfer) {
                   if (!before.agreement || before.agreement->promised[seat].empty()) return Seen();
                   const Offer deal = before.agreement->from(seat);
                   return seen(Kind::Transfer, deal, before.agreement->proposer == seat,
                               Promise(before, seat, deal.give).bin(transfer.send));
                 },
                 [](const Move&) { return Seen(); }},
      taken->action);
}

bool hasPerson(const Record& record) {
  return isPerson(record, Seat::Zero) || isPerson(record, Seat::One);
}

Observations observe(std::span<const Record* const> records, double alpha) {
  Observations all;
  OfferCounts offers;
  for (const Record* record : records)
    for (const Seat seat : kSeats) {
      if (!isPerson(*record, seat)) continue;
      Observer observer(all, offers, *record, seat, alpha);
      walk(*record, [&](const State& before, const Event& event, const State&) {
        observer.see(before, event);
      });
    }
  all.kinds = offers.commonKinds();
  all.patterns = offers.commonPatterns();
  return all;
}

}  // namespace trails
