#pragma once

#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "agents/seat_driver.h"
#include "coach/driver.h"
#include "lab/session/pace.h"
#include "lab/session/ready_agents.h"
#include "lab/session/roster.h"
#include "lab/study/loaded_agents.h"

namespace trails::lab {

/// A game that runs, or whose end somebody still looks at, with its agents and coaches. It stores
/// each step that it takes.
class LiveGame {
 public:
  /// What all games of a session use. It must outlive them.
  struct Services {
    const Roster& roster;
    const LoadedAgents& loaded;
    ReadyAgents& ready;
    Store& store;
    Pace& pace;
    Executor executor;
    std::vector<std::string>& notices;  ///< What the experimenter should hear of.
  };

  LiveGame(const Services& services, std::unique_ptr<StudyGame> game);

  const StudyGame& game() const { return *game_; }
  bool over() const { return game_->game().over(); }

  /// Not while the game is busy. A step that needs a long search is worked out on a thread of its
  /// own, and leaves it so until `collect`.
  std::optional<Refusal> take(Seat seat, SeatInput input, int request = 0);
  void collect();
  /// Puts a question to the seat's coach. False if it has none, or has asked too many.
  bool ask(Seat seat, const coach::Question& question);
  /// Takes the steps that its coaches and agents have ready.
  void runDrivers();
  /// Lets its agents and coaches go. `runDrivers` seats new ones, as after a restart. A delegate
  /// stays, since nothing else tells that the seat has one.
  void rest();

  /// Lets the agent `spec` play the rest of the game for the seat's subject, who gets no more
  /// advice.
  void delegate(Seat seat, const std::string& spec);
  bool delegated(Seat seat) const { return game_->occupant(seat).subject != 0 && agents_[seat]; }

  /// Simulated subjects are faster than any coach, so a game of theirs waits for it.
  bool waitsForCoach() const;
  bool coachFailed(Seat seat) const { return coaches_[seat] && coaches_[seat]->failure(); }
  /// Why the seat's agent cannot be reached at present, or nothing.
  std::string agentTrouble(Seat seat) const;

 private:
  void notify(const std::string& what);
  bool searches(const Step& step) const;
  void showNewLines();
  void seatDrivers();
  void seatAgent(Seat seat);
  void seatCoach(Seat seat, const Subject& subject);
  SeatDriver::Pace paceOf(Seat seat) const;
  bool runCoach(Seat seat);
  bool runAgent(Seat seat);
  bool overdue(Seat seat) const;

  const Services& services_;
  std::unique_ptr<StudyGame> game_;
  bool hard_;  ///< Whether a score on its board can take long.
  Executor executor_;
  std::string trouble_;  ///< As it was last notified.
  std::size_t linesShown_;
  std::size_t decisionsNoted_ = 0;
  std::size_t formsNoted_ = 0;
  PerSeat<std::optional<SeatDriver>> agents_;
  PerSeat<std::optional<coach::Driver>> coaches_;
};

}  // namespace trails::lab
