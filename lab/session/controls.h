#pragma once

#include <map>
#include <optional>
#include <string>

#include "lab/session/lobby.h"

namespace trails::lab {

/// What the experimenter can do to a subject. Its arguments must outlive it.
class Controls {
 public:
  /// What a command would do now, as a sentence for the experimenter, or why it cannot.
  struct Effect {
    bool possible = false;
    std::string text;
    bool dismisses = false;  ///< Nobody can then get the subject as a partner: see `ofDismissals`.
  };

  Controls(Roster& roster, Lobby& lobby, Games& games);

  Effect ofAddingTime(const Subject& subject) const;
  Effect ofMovingOn(const Subject& subject) const;
  Effect ofEndingGame(const Subject& subject) const;
  Effect ofRemoving(const Subject& subject) const;
  Effect ofReadmitting(const Subject& subject) const;
  Effect ofErasing(const Subject& subject) const;
  /// For each subject whose dismissal would end others' waits: sentences that say how.
  std::map<SubjectId, std::string> ofDismissals() const;

  // All but `erase` throw InputError if their effect is not possible.
  /// Puts off every time limit that the subject faces.
  void addTime(SubjectId id, Millis more);
  /// Skips a page or a question, ends a wait in the lobby, or takes a decision by default.
  void moveOn(SubjectId id);
  /// Ends the subject's game early for both players, who are credited alike and go on.
  void endGame(SubjectId id);
  void remove(SubjectId id);
  /// Lets a subject whose part was ended early carry on.
  void readmit(SubjectId id);
  /// Removes the subject, and deletes their answers and every game that they played. What stays is
  /// their code, their condition and what they are owed. It may be repeated.
  void erase(SubjectId id);

 private:
  bool decisionIsTimed(const Subject& subject) const;
  bool absenceIsTimed(const Subject& subject) const;
  Effect ofEndingTheWait(const Subject& subject) const;
  std::string whatBecomesOfThePartner(const Subject& subject) const;

  const Study& study_;
  Roster& roster_;
  Lobby& lobby_;
  Games& games_;
};

}  // namespace trails::lab
