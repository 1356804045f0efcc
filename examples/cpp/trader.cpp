// An agent that asks for the chips it lacks, and keeps its word for as long as its partner does.
//
//   trails play --scenario co-dependent --agents exec:build/trader fair

#include <iostream>

#include "agents/exec/serve.h"

namespace {

using namespace trails;

class Trader : public Agent {
 public:
  std::optional<Offer> propose(const View& view) override {
    const Offer offer{common(view.state.missing(other(view.seat)), view.me().chips),
                      common(view.state.missing(view.seat), view.partner().chips)};
    return respond(view, offer) ? std::optional(offer) : std::nullopt;
  }

  bool respond(const View& view, const Offer& offer) override {
    return view.state.scoreAfter(view.seat, offer) > view.state.score(view.seat);
  }

  ChipSet transfer(const View& view) override {
    const std::optional<Offer> agreement = view.agreement();
    return agreement && view.partner().lastReliability >= 0.5 ? agreement->give : ChipSet();
  }

  std::optional<Square> move(const View& view) override { return view.state.bestStep(view.seat); }
};

}  // namespace

int main() {
  Trader trader;
  serveAgent(trader, std::cin, std::cout);
}
