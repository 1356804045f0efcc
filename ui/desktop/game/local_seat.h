#pragma once

#include <chrono>
#include <future>
#include <memory>
#include <optional>
#include <stop_token>

#include "agents/seat_driver.h"
#include "coach/driver.h"
#include "lab/solo/saved_game.h"
#include "ui/desktop/game/seat.h"

namespace trails::desktop {

struct LocalGame {
  std::unique_ptr<lab::SavedGame> saved;  ///< A header alone, or a game to carry on with.
  Seat seat = Seat::Zero;
  AgentFactory partner;
  coach::CoachPtr coach;  ///< Null for none.
  Aids aids;
  /// The least time that the partner takes over an offer or an answer, so that the eye can follow.
  std::chrono::milliseconds pace{0};
  std::stop_source leaving;  ///< Tells a partner that waits on a server to give up.
};

/// A person's seat at a game against an agent in this process. The table stays on the drawing
/// thread; the partner and the coach think in a pool.
class LocalSeat : public GameSeat {
 public:
  LocalSeat(LocalGame game, const std::function<void()>& wake);
  ~LocalSeat() override { game_.leaving.request_stop(); }

  const SeatState& poll() override;
  void submit(const Action& action) override;
  void chat(const std::string& text) override;
  void playTheRest() override;
  void ask(const coach::Question& question) override;
  void sawAdvice(int id) override;

  /// Ends the game for good, with the scores as they stand.
  void giveUp();
  const lab::SavedGame& saved() const { return *game_.saved; }

 private:
  void hear(const State& before, const Event& event);
  void advance();
  void review();

  LocalGame game_;
  SeatState state_;
  ThreadPool pool_;
  SeatDriver partner_;
  std::optional<SeatDriver> delegate_;
  std::optional<coach::Driver> coach_;
  std::optional<Table> table_;
  std::optional<std::future<std::shared_ptr<const coach::Review>>> review_;
  std::string failure_;  ///< The coach's.
};

}  // namespace trails::desktop
