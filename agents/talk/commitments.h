#pragma once

#include <optional>
#include <vector>

#include "engine/event.h"

namespace trails::talk {

/// The terms that a seat has said yes or no to in the chat, and stands by. Offers are from its
/// side.
///
/// A yes lasts to the end of the next round, or until a deal is agreed or chips change hands. A no
/// lasts for the round.
class Commitments {
 public:
  /// It has named or accepted the terms, and will offer them on its turn.
  void agree(const Offer& deal, int round);
  void refuse(const Offer& deal);
  /// The partner has turned the terms down. It will not offer them, but still accepts them.
  void spare(const Offer& deal);
  void observe(const View& before, const Event& event);

  /// What it must answer to an offer, if it has said. A yes covers better terms too.
  std::optional<bool> answerTo(const Offer& deal) const;
  /// The terms of its latest yes.
  std::optional<Offer> latest() const;
  const std::optional<Offer>& toOffer() const { return toOffer_; }

 private:
  struct Yes {
    Offer deal;
    int round = 0;
  };
  void forget(const Offer& deal);

  std::vector<Yes> agreed_;
  std::vector<Offer> refused_;
  std::optional<Offer> toOffer_;
};

}  // namespace trails::talk
