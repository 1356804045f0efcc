#include "ui/desktop/game/local_seat.h"

#include "agents/match.h"
#include "coach/review.h"
#include "engine/text.h"
#include "ui/desktop/game/agent_title.h"

namespace trails::desktop {

LocalSeat::LocalSeat(LocalGame game, const std::function<void()>& wake)
    : game_(std::move(game)), partnerThread_(wake), coachThread_(wake) {
  const Record soFar = saved().record();
  state_.scenario = soFar.header.scenario;
  state_.aids = game_.aids;
  state_.aids.coach = game_.coach != nullptr;
  state_.partner = agentTitle(soFar.header.agents[partnerSeat()]);
  state_.partnerSimulated = soFar.header.kinds[partnerSeat()] == PlayerKind::Simulated;
  for (const Event& event : soFar.events)
    if (visibleTo(event, game_.seat)) state_.events.push_back(event);

  if (!walk(soFar).forfeits()[partnerSeat()])
    withPartner([soFar, seat = partnerSeat()](Agent& agent) {
      catchUp(agent, seat, soFar);
      return nullptr;
    });
  else
    game_.partner.reset();
  withCoach([this, soFar] {
    advisor_.emplace(game_.coach, soFar, game_.seat);
    return nullptr;
  });
  table_.emplace(soFar, [this](const State& before, const Event& event) { hear(before, event); });
  advance();
}

const SeatState& LocalSeat::poll() {
  partnerThread_.deliver();
  coachThread_.deliver();
  advance();
  return state_;
}

void LocalSeat::submit(const Action& action) {
  table_->act(game_.seat, action);
  advance();
}

void LocalSeat::chat(const std::string& text) {
  if (!table_->game().over()) table_->chat(game_.seat, text);
  advance();
}

void LocalSeat::giveUp() {
  if (!table_->game().over()) table_->abort();
  advance();
}

void LocalSeat::hear(const State& before, const Event& event) {
  game_.saved->add(event);
  if (visibleTo(event, game_.seat)) state_.events.push_back(event);
  if (visibleTo(event, partnerSeat()))
    withPartner([view = View{partnerSeat(), before}, event](Agent& agent) {
      agent.observe(view, event);
      return nullptr;
    });
  withCoach([this, before, event] {
    if (advisor_) advisor_->observe(before, event);
    return nullptr;
  });
}

void LocalSeat::advance() {
  const Game& game = table_->game();
  while (game.awaits(partnerSeat()) && table_->forfeited(partnerSeat()))
    table_->actByDefault(partnerSeat());
  if (game.awaits(partnerSeat()) && !partnerThinking_) askPartner();
  if (game.over())
    askForDebrief();
  else
    askCoach();
  state_.view = game.view(game_.seat);
  state_.awaited = game.awaits(game_.seat);
  state_.trouble = saved().trouble().empty() ? failure_ : saved().trouble();
}

void LocalSeat::withPartner(std::function<Worker::Reply(Agent&)> job) {
  partnerThread_.post([this, job = std::move(job)]() -> Worker::Reply {
    try {
      return game_.partner ? job(*game_.partner) : nullptr;
    } catch (const std::exception& error) {
      game_.partner.reset();
      return [this, why = std::string(error.what())] { forfeit(why); };
    }
  });
}

void LocalSeat::askPartner() {
  partnerThinking_ = true;
  withPartner([this, view = table_->game().view(partnerSeat())](Agent& agent) {
    const auto asked = std::chrono::steady_clock::now();
    const Decision decision = decide(agent, view);
    if (view.state.phase == Phase::Propose || view.state.phase == Phase::Respond)
      partnerThread_.restUntil(asked + game_.pace);
    return [this, decision] {
      partnerThinking_ = false;
      if (const auto refusal = table_->act(partnerSeat(), decision.action, decision.say))
        forfeit(std::string(describe(*refusal)));
    };
  });
}

void LocalSeat::forfeit(const std::string& why) {
  if (table_->game().over() || table_->forfeited(partnerSeat())) return;
  partnerThread_.post([this] {
    game_.partner.reset();
    return nullptr;
  });
  table_->fault(partnerSeat(), why);
  failure_ = state_.partner + ": " + why;
}

void LocalSeat::withCoach(std::function<Worker::Reply()> job) {
  if (!game_.coach) return;
  coachThread_.post([this, job = std::move(job)]() -> Worker::Reply {
    try {
      return job();
    } catch (const std::exception& error) {
      advisor_.reset();
      return [this, why = std::string(error.what())] { failure_ = why; };
    }
  });
}

void LocalSeat::askCoach() {
  const std::size_t length = saved().record().events.size();
  if (coachThinking_ || advisedAt_ == length) return;
  coachThinking_ = true;
  withCoach([this, length, now = table_->game().state()] {
    return [this, length, lines = advisor_ ? advisor_->advise(now) : std::vector<Event>()] {
      coachThinking_ = false;
      // Advice on a moment that has passed is dropped, and the coach is asked again.
      if (saved().record().events.size() != length) return;
      for (const Event& line : lines) table_->note(line);
      advisedAt_ = saved().record().events.size();
    };
  });
}

void LocalSeat::askForDebrief() {
  if (debriefed_) return;
  debriefed_ = true;
  withCoach([this, record = saved().record()] {
    return [this, sections = coach::review(*game_.coach, record, game_.seat).sections] {
      for (const auto& section : sections)
        state_.debrief.push_back(section.heading + "\n" + joined(section.lines, "\n"));
    };
  });
}

}  // namespace trails::desktop
