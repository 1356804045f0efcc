#include "coach/advisor.h"

#include <algorithm>
#include <set>

#include "coach/coach.h"
#include "coach/game/counsel.h"
#include "coach/game/situation.h"
#include "engine/random.h"

namespace trails::coach {

class Advisor::Session {
 public:
  Session(CoachPtr coach, const Scenario& scenario, Seat seat, std::uint64_t seed)
      : coach_(std::move(coach)), seed_(seed), transcript_(scenario, seat) {}

  void observe(const State& before, const Event& event) {
    transcript_.add(before, event);
    const auto* uptake = std::get_if<Uptake>(&event);
    if (uptake != nullptr && uptake->seat == transcript_.seat) judged_.insert(uptake->advice);
  }

  std::vector<Event> advise(const State& now) {
    if (now.phase == Phase::Over || transcript_.forfeited) return {};
    const View view{transcript_.seat, now};
    const Settings& settings = coach_->settings;
    std::vector<Advice> due;
    if (settings.condition == Condition::Static && transcript_.advice.empty())
      due.push_back(
          {now.round, view.seat, coach_->tips(Domain::Game), 0, std::string(topic::kTips)});

    std::optional<Action> plan;
    if (const Advice* given = standingCounsel()) {
      plan = advisedAction(*given, view);
    } else if (const auto& fresh = settings.whatToDo ? counselFor(view) : std::nullopt) {
      due.push_back(*fresh);
      plan = advisedAction(*fresh, view);
    }

    std::optional<Wording> wording;
    if (settings.condition == Condition::Dynamic) {
      coach_->read(transcript_.dialogue);
      if (wordingDue(view))
        wording = coach_->suggest(transcript_.dialogue, view.seat, told(),
                                  factsOf(transcript_, view, plan), now.round);
    }
    if (wording)
      due.push_back({now.round, view.seat, wording->text(), 0, std::string(topic::kWording),
                     names(wording->tactics)});

    std::vector<Event> lines = uptakes(now.round, wording.has_value());
    int id = static_cast<int>(transcript_.advice.size());
    for (Advice& advice : due) {
      advice.id = ++id;
      lines.emplace_back(std::move(advice));
    }
    return lines;
  }

 private:
  /// What the seat has already been advised to do in the present decision.
  const Advice* standingCounsel() const {
    for (const std::size_t line : transcript_.advice)
      if (line >= transcript_.decisionStart && isAboutAction(transcript_.adviceAt(line)))
        return &transcript_.adviceAt(line);
    return nullptr;
  }

  /// Chat does not change it, so the reasoner is asked once a decision.
  const std::optional<Advice>& counselFor(const View& view) {
    if (counselledAt_ != transcript_.decisionStart) {
      if (!reasoner_) reasoner_ = makeReasoner(coach_->settings.reasoner);
      counsel_ = counsel(*reasoner_, seed_, transcript_, view);
      counselledAt_ = transcript_.decisionStart;
    }
    return counsel_;
  }

  /// Wording is advised when it is the seat's turn to propose or respond, and when its partner has
  /// asked something. Within one decision, it waits until the seat and then its partner have
  /// written.
  bool wordingDue(const View& view) const {
    const State& now = view.state;
    const std::vector<Turn>& turns = transcript_.dialogue.turns;
    // When both can reach their goals, there is nothing left to propose.
    const bool stakes = !now.independent(Seat::Zero) || !now.independent(Seat::One);
    const bool negotiating = (now.phase == Phase::Propose && stakes) || now.phase == Phase::Respond;
    const bool ownTurn = negotiating && now.turn == view.seat;
    if (!ownTurn && !questionOpen(transcript_.dialogue, view.seat, now.round)) return false;
    if (!turns.empty() && turns.back().speaker == view.seat && turns.back().spoken() &&
        turns.back().event >= transcript_.decisionStart)
      return false;

    const auto latest = std::find_if(
        transcript_.advice.rbegin(), transcript_.advice.rend(),
        [&](std::size_t line) { return transcript_.adviceAt(line).topic == topic::kWording; });
    if (latest == transcript_.advice.rend()) return true;
    if (ownTurn && *latest < transcript_.decisionStart) return true;
    return transcript_.tookTurnAfter(*latest) && turns.back().speaker != view.seat;
  }

  std::vector<Told> told() const {
    std::vector<Told> all;
    for (const std::size_t line : transcript_.advice)
      if (const Advice& given = transcript_.adviceAt(line); given.topic == topic::kWording)
        all.push_back({given.text, tacticsNamed(given.tactics)});
    return all;
  }

  std::vector<Event> uptakes(int round, bool newWording) const {
    std::vector<Event> lines;
    for (const std::size_t line : transcript_.advice) {
      const int id = transcript_.adviceAt(line).id;
      if (judged_.contains(id)) continue;
      if (const std::optional<bool> followed = transcript_.followed(line, newWording))
        lines.emplace_back(Uptake{round, transcript_.seat, id, *followed});
    }
    return lines;
  }

  CoachPtr coach_;
  std::uint64_t seed_;
  Transcript transcript_;
  std::set<int> judged_;  ///< The advice that has its Uptake line.
  std::unique_ptr<Reasoner> reasoner_;
  std::optional<std::size_t> counselledAt_;
  std::optional<Advice> counsel_;
};

Advisor::Advisor(CoachPtr coach, const Scenario& scenario, Seat seat, std::uint64_t seed)
    : session_(std::make_unique<Session>(std::move(coach), scenario, seat, seed)) {}

Advisor::Advisor(CoachPtr coach, const Record& record, Seat seat)
    : Advisor(std::move(coach), *record.header.scenario, seat, seatSeed(record.header.seed, seat)) {
  walk(record,
       [&](const State& before, const Event& event, const State&) { observe(before, event); });
}

Advisor::Advisor(Advisor&&) noexcept = default;
Advisor& Advisor::operator=(Advisor&&) noexcept = default;
Advisor::~Advisor() = default;

void Advisor::observe(const State& before, const Event& event) { session_->observe(before, event); }

std::vector<Event> Advisor::advise(const State& now) { return session_->advise(now); }

}  // namespace trails::coach
