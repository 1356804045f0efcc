#include "engine/event.h"

namespace trails {

std::optional<TakenAction> actionIn(const State& before, const Event& event, Seat seat) {
  using Taken = std::optional<TakenAction>;
  const auto ifOwn = [seat](const auto& turn, const Action& action) {
    return turn.seat == seat ? Taken({action, true, turn.defaulted}) : std::nullopt;
  };
  const Rules& rules = before.rules();
  return std::visit(
      Overloaded{[&](const Passed& e) { return ifOwn(e, Pass{}); },
                 [&](const Offered& e) { return ifOwn(e, Propose{e.offer}); },
                 [&](const Responded& e) { return ifOwn(e, Respond{e.accept}); },
                 [&](const Transferred& e) {
                   return Taken({Transfer{e.sent[seat]}, !rules.binding, e.defaulted[seat]});
                 },
                 [&](const Moved& e) {
                   return Taken({Move{e.to[seat]}, rules.moves, e.defaulted[seat]});
                 },
                 [](const auto&) { return Taken(); }},
      event);
}

bool visibleTo(const Event& event, Seat seat) {
  if (const auto* advice = std::get_if<Advice>(&event)) return advice->seat == seat;
  if (const auto* uptake = std::get_if<Uptake>(&event)) return uptake->seat == seat;
  if (const auto* fault = std::get_if<Fault>(&event)) return fault->seat == seat;
  return !std::holds_alternative<Note>(event);
}

}  // namespace trails
