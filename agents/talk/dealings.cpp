#include "agents/talk/dealings.h"

namespace trails::talk {

void Dealings::observe(const View& before, const Event& event) {
  const Seat seat = before.seat;
  const auto* transfer = std::get_if<Transferred>(&event);
  const std::optional<Offer> agreed = before.agreement();
  if (!transfer || !agreed) return;
  last = {*agreed, agreed->give - transfer->sent[seat], agreed->get - transfer->sent[other(seat)]};
  chipsPromised += agreed->give.total();
  chipsSent += agreed->give.total() - last->keptBack.total();
}

}  // namespace trails::talk
