#include "agents/talk/commitments.h"

#include <algorithm>

namespace trails::talk {

void Commitments::agree(const Offer& deal, int round) {
  forget(deal);
  agreed_.push_back({deal, round});
  toOffer_ = deal;
}

void Commitments::refuse(const Offer& deal) {
  if (!answerTo(deal).has_value()) refused_.push_back(deal);
}

void Commitments::spare(const Offer& deal) {
  if (toOffer_ == deal) toOffer_.reset();
}

void Commitments::observe(const View& before, const Event& event) {
  if (const auto* offered = std::get_if<Offered>(&event); offered && offered->seat == before.seat) {
    toOffer_.reset();
  } else if (const auto* response = std::get_if<Responded>(&event)) {
    if (response->accept) *this = {};
    if (response->seat != before.seat) forget(before.offer());
  } else if (const auto* transfer = std::get_if<Transferred>(&event)) {
    if (transfer->sent != PerSeat<ChipSet>()) *this = {};
  } else if (const auto* moved = std::get_if<Moved>(&event)) {
    refused_.clear();
    std::erase_if(agreed_, [&](const Yes& yes) { return yes.round < moved->round; });
    if (agreed_.empty()) toOffer_.reset();
  }
}

std::optional<bool> Commitments::answerTo(const Offer& deal) const {
  const auto covers = [&](const Yes& yes) {
    return yes.deal.give.contains(deal.give) && deal.get.contains(yes.deal.get);
  };
  if (std::ranges::any_of(agreed_, covers)) return true;
  return std::ranges::count(refused_, deal) > 0 ? std::optional(false) : std::nullopt;
}

std::optional<Offer> Commitments::latest() const {
  return agreed_.empty() ? std::nullopt : std::optional(agreed_.back().deal);
}

void Commitments::forget(const Offer& deal) {
  std::erase_if(agreed_, [&](const Yes& yes) { return yes.deal == deal; });
  spare(deal);
}

}  // namespace trails::talk
