#include "agents/table.h"

#include <utility>

#include "engine/text.h"

namespace trails {

Table::Table(const Scenario& scenario, Listener listener)
    : game_(scenario), listener_(std::move(listener)) {
  if (!listener_) listener_ = [](const State&, const Event&) {};
}

Table::Table(const Record& record, Listener listener)
    : Table(*record.header.scenario, std::move(listener)) {
  const Replay replay = walk(record);
  game_ = replay.game();
  forfeits_ = replay.forfeits();
  if (replay.owed()) listener_(replay.state(), toEvent(*replay.owed()));
}

Result Table::result() const {
  const State& state = game_.state();
  return {
      state.round, state.reason, {{state.score(Seat::Zero), state.score(Seat::One)}}, forfeits_};
}

std::optional<Refusal> Table::act(Seat seat, const Action& action, std::string_view say) {
  return apply(seat, action, say, false);
}

void Table::actByDefault(Seat seat) { apply(seat, defaultAction(game_.state().phase), {}, true); }

std::optional<Refusal> Table::apply(Seat seat, const Action& action, std::string_view say,
                                    bool defaulted) {
  const State before = game_.state();
  const Outcome outcome = game_.apply(seat, action, defaulted);
  if (outcome.refusal) return outcome.refusal;
  if (!say.empty()) heldBack_[seat] = say;
  if (outcome.events.empty()) return std::nullopt;

  // Words stand just before the deed that they go with.
  for (const Seat speaker : kSeats)
    if (!heldBack_[speaker].empty()) speak(before, speaker, std::exchange(heldBack_[speaker], {}));
  listener_(before, toEvent(outcome.events[0]));
  if (outcome.events.size() > 1)
    listener_(between(before, game_.state()), toEvent(outcome.events[1]));
  return std::nullopt;
}

void Table::speak(const State& state, Seat seat, std::string_view text) {
  if (!trimmed(text).empty())
    listener_(state, Chat{state.round, seat, clipped(text, kMaxChatLength)});
}

void Table::chat(Seat seat, std::string_view text) { speak(game_.state(), seat, text); }

void Table::note(const Event& event) { listener_(game_.state(), event); }

void Table::fault(Seat seat, std::string_view why) {
  forfeits_[seat] = true;
  note(Fault{game_.state().round, seat, clipped(why, kMaxChatLength)});
}

void Table::abort() {
  if (game_.over()) return;
  const State before = game_.state();
  listener_(before, game_.abort());
}

}  // namespace trails
