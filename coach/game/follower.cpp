#include "coach/game/follower.h"

namespace trails::coach {

void Follower::start(const View& view, std::uint64_t seed) {
  player_->start(view, seed);
  advisor_.emplace(coach_, view.scenario(), view.seat, seed);
  open_.reset();
  quotes_.clear();
}

void Follower::observe(const View& before, const Event& event) {
  player_->observe(before, event);
  advisor_->observe(before.state, event);
  if (!open_) return;
  if (const auto* response = std::get_if<Responded>(&event)) {
    if (open_->acceptance)
      quotes_.push_back({Quote::Of::Acceptance, *open_->acceptance, response->accept});
    if (!response->accept) open_.reset();
  } else if (const auto* transfer = std::get_if<Transferred>(&event)) {
    if (const std::optional<Offer> deal = before.agreement(); deal && open_->keeping)
      quotes_.push_back({Quote::Of::Keeping, *open_->keeping,
                         transfer->sent[other(before.seat)].contains(deal->get)});
    open_.reset();
  }
}

Decision Follower::makeDecision(const View& view) {
  Action action = decide(*player_, view).action;
  bool advised = always_;
  for (const Event& line : advisor_->advise(view.state)) {
    advisor_->observe(view.state, line);
    if (const auto* advice = std::get_if<Advice>(&line))
      advised = advised || advisedAction(*advice, view);
  }
  if (const std::optional<Plan> plan = advised ? advisor_->plan(view.state) : std::nullopt) {
    action = plan->action;
    if (plan->acceptance || plan->keeping) open_ = plan;
  }
  return {action};
}

}  // namespace trails::coach
