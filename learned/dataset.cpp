#include "learned/dataset.h"

#include <algorithm>

#include "learned/menu.h"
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
  Observer(Observations& all, const Record& record, Seat person, double alpha)
      : all_(all),
        person_(person),
        id_(all.people++),
        reputations_(alpha),
        rng_(record.header.seed) {
    // A game that was cut short says nothing about who would have reached the goal.
    const Replay replay = walk(record);
    const std::optional<Result>& result = replay.result();
    if (result && result->reason != EndReason::Aborted && result->forfeits == PerSeat<bool>())
      end_ = replay.state();
  }

  void see(const State& recorded, const Event& event) {
    const State before = reputations_.shown(recorded);
    std::visit(Overloaded{[&](const Passed& e) { proposal(before, e.seat, {}, e.defaulted); },
                          [&](const Offered& e) { proposal(before, e.seat, e.offer, e.defaulted); },
                          [&](const Responded& e) { response(before, e); },
                          [&](const Transferred& e) { transfer(before, e); }, [](const auto&) {}},
               event);
    all_.steps.observe(before, event, person_);
    reputations_.observe(before, event);
  }

 private:
  void proposal(const State& state, Seat seat, const Offer& offer, bool defaulted) {
    if (seat == state.firstProposer() && end_) outlook(state);
    if (defaulted) return;
    if (offer != Offer()) all_.kinds.emplace(offer.give.total(), offer.get.total());
    if (seat != person_) return;
    const std::array<Features, kLanes> group = amongRivals(state, seat, offer, rng_);
    for (std::size_t i = 0; i < kLanes; ++i)
      all_.proposals.push_back({group[i], i == 0 ? 1U : 0U, id_});
  }

  void outlook(const State& state) {
    const Seat seat = other(person_);
    all_.goal.push_back(
        {Situation(state, seat).features(), end_->independent(seat) ? 1U : 0U, id_});
  }

  void response(const State& state, const Responded& event) {
    if (event.seat != person_ || event.defaulted) return;
    all_.accept.push_back({Situation(state, person_).with(state.offer.flipped(), false),
                           event.accept ? 1U : 0U, id_});
  }

  void transfer(const State& state, const Transferred& event) {
    if (!state.agreement || state.rules().binding || event.defaulted[person_]) return;
    const Offer deal = state.agreement->from(person_);
    if (deal.give.empty()) return;
    all_.transfer.push_back(
        {Situation(state, person_).with(deal, state.agreement->proposer == person_),
         Promise(state, person_, deal.give).bin(event.sent[person_]), id_});
  }

  Observations& all_;
  Seat person_;
  std::size_t id_;
  Reputations reputations_;
  Rng rng_;
  std::optional<State> end_;
};

}  // namespace

std::size_t StepCounts::occasion(const State& state, Seat seat) {
  if (lastChanceToStep(state, seat)) return 2;
  return state.independent(seat) ? 1 : 0;
}

void StepCounts::observe(const State& before, const Event& event, Seat seat) {
  const auto* moved = std::get_if<Moved>(&event);
  if (!moved || moved->defaulted[seat] || !before.bestStep(seat)) return;
  asked[occasion(before, seat)] += 1;
  stepped[occasion(before, seat)] += moved->to[seat] ? 1 : 0;
}

bool hasPerson(const Record& record) {
  return isPerson(record, Seat::Zero) || isPerson(record, Seat::One);
}

Observations observe(std::span<const Record* const> records, double alpha) {
  Observations all;
  for (const Record* record : records)
    for (const Seat seat : kSeats) {
      if (!isPerson(*record, seat)) continue;
      Observer observer(all, *record, seat, alpha);
      walk(*record, [&](const State& before, const Event& event, const State&) {
        observer.see(before, event);
      });
    }
  return all;
}

}  // namespace trails
