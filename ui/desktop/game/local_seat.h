#pragma once

#include <chrono>
#include <memory>
#include <optional>

#include "agents/agent.h"
#include "agents/table.h"
#include "coach/advisor.h"
#include "ui/desktop/game/saved_game.h"
#include "ui/desktop/game/seat.h"
#include "ui/desktop/game/worker.h"

namespace trails::desktop {

struct LocalGame {
  std::unique_ptr<SavedGame> saved;  ///< A header alone, or a game to carry on with.
  Seat seat = Seat::Zero;
  std::unique_ptr<Agent> partner;
  coach::CoachPtr coach;  ///< Null for none.
  Aids aids;
  /// The least time that the partner takes over an offer or an answer, so that the eye can follow.
  std::chrono::milliseconds pace{0};
};

/// A person's seat at a game against an agent in this process. The table stays on the drawing
/// thread; the partner and the coach each think on their own.
class LocalSeat : public GameSeat {
 public:
  LocalSeat(LocalGame game, const std::function<void()>& wake);

  const SeatState& poll() override;
  void submit(const Action& action) override;
  void chat(const std::string& text) override;

  /// Ends the game for good, with the scores as they stand.
  void giveUp();
  const SavedGame& saved() const { return *game_.saved; }

 private:
  Seat partnerSeat() const { return other(game_.seat); }
  void hear(const State& before, const Event& event);
  void advance();
  void withPartner(std::function<Worker::Reply(Agent&)> job);
  void askPartner();
  void forfeit(const std::string& why);
  void withCoach(std::function<Worker::Reply()> job);
  void askCoach();
  void askForDebrief();

  LocalGame game_;  ///< Its partner belongs to the partner's thread.
  SeatState state_;
  std::optional<Table> table_;
  std::optional<coach::Advisor> advisor_;  ///< Belongs to the coach's thread.
  std::string failure_;
  bool partnerThinking_ = false;
  bool coachThinking_ = false;
  bool debriefed_ = false;
  std::optional<std::size_t> advisedAt_;  ///< The record's length when the coach last had its say.
  Worker partnerThread_;
  Worker coachThread_;
};

}  // namespace trails::desktop
