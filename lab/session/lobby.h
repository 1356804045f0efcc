#pragma once

#include <map>
#include <optional>
#include <set>

#include "lab/session/games.h"

namespace trails::lab {

/// Pairs subjects in the waiting room, and takes those who wait for a game into it, with each other
/// or with agents. Its arguments must outlive it.
class Lobby {
 public:
  Lobby(Roster& roster, Games& games, const Pace& pace);

  void run();
  bool holds(const Subject& subject) const;
  /// When a wait for a person ends by the study's rule.
  std::optional<Millis> deadline(const Subject& subject) const;
  /// Seats the subject with their agent or the stand-in, or else dismisses them. From the waiting
  /// room, they go on alone if there is a stand-in.
  void endWait(const Subject& subject);
  /// For each code or subject that is the last possible partner of some who wait: those who do.
  std::map<SubjectId, std::vector<const Subject*>> lastHopes() const;

 private:
  /// 0 in the waiting room.
  int gameOf(const Subject& subject) const { return pageOf(study_, subject).game; }
  /// Those who are connected and in a lobby, the longest there first.
  std::vector<const Subject*> waiting() const;
  bool needsPerson(const Subject& subject) const;
  bool late(const Subject& subject) const;
  /// The first `most` of those who could still become the subject's partner.
  std::vector<SubjectId> hopesOf(const Subject& subject, std::size_t most) const;
  bool partnerMayCome(const Subject& subject) const { return !hopesOf(subject, 1).empty(); }
  void runWaitingRoom();
  std::vector<const Subject*> expectedBeside(const Subject& subject);
  Millis seemingSearch(const Subject& subject) const;
  bool suits(const Subject& a, const Subject& b);
  void waitAlone(const Subject& subject);
  GameSetup setupFor(const Subject& subject) const;
  void seatWithAgent(const Subject& subject, const std::string& agent);
  void seatTogether(const Subject& a, const Subject& b);

  const Study& study_;
  const StudyClock& clock_;
  Roster& roster_;
  Games& games_;
  const Pace& pace_;
  Millis due_{};
  int changesSeen_ = -1;
  /// When a hidden agent will seem to have been found, by subject and game.
  std::map<std::pair<SubjectId, int>, Millis> found_;
  /// Pairs that would spoil the schedule, as it stood at `plannedAt_`.
  std::set<std::pair<SubjectId, SubjectId>> putOff_;
  Millis plannedAt_{};
};

}  // namespace trails::lab
