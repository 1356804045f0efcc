#pragma once

#include <memory>
#include <optional>
#include <set>
#include <string>
#include <vector>

#include "agents/executor.h"
#include "coach/advisor.h"
#include "engine/game.h"

namespace trails::coach {

/// Coaches one seat of one live game, for the terminal, the desktop and the lab alike. Call it from
/// one thread. The coach thinks in the executor's jobs, which may outlive the driver.
class Driver {
 public:
  /// `seed` is the seat's own.
  Driver(CoachPtr coach, ScenarioPtr scenario, Seat seat, std::uint64_t seed, Executor executor);

  /// Takes every line of the record in order, also the old ones of a game that is resumed.
  void observe(const State& before, const Event& event);
  /// The Uptake lines and at most one Advice, for Table::note. It starts a job if there is news and
  /// never waits, so ask again when a job ends. What the game has overtaken is dropped.
  std::vector<Event> poll(const Game& game);
  /// Has the next `poll` bring the answer, as an Advice line, unless the game moves on first. It
  /// takes the place of a question that is still open.
  void ask(const Question& question);
  /// What the coach advises for the present decision, said or not. Empty while it is `thinking`.
  std::optional<Action> advised() const { return thinking() ? std::nullopt : advised_; }
  /// Says that the screen has drawn a piece of advice. One that it never draws is marked so.
  void shown(int advice) { shown_.insert(advice); }

  /// Whether a later `poll` may bring something though nothing more happens.
  bool thinking() const;
  /// Why the coach has stopped, if it has.
  const std::optional<std::string>& failure() const { return failure_; }

 private:
  struct Thinker;
  using Lines = std::vector<std::pair<State, Event>>;

  std::vector<Event> markUnshown(std::vector<Event> lines) const;

  std::shared_ptr<Thinker> thinker_;
  Seat seat_;
  Executor executor_;
  Lines unsent_;
  bool news_ = true;
  bool started_ = false;  ///< A job's result has yet to be taken.
  bool sealed_ = false;   ///< The seat has nothing to decide until its partner has chosen too.
  std::optional<int> unjudged_;       ///< The latest advice, while it has no Uptake line.
  std::optional<Question> question_;  ///< Until it has been answered.
  bool answering_ = false;            ///< The latest job is about that question.
  std::optional<Action> advised_;
  std::set<int> shown_;
  std::optional<std::string> failure_;
};

}  // namespace trails::coach
