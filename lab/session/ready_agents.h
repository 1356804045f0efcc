#pragma once

#include <map>
#include <memory>
#include <set>
#include <string>

#include "agents/executor.h"
#include "lab/session/roster.h"
#include "lab/study/loaded_agents.h"

namespace trails::lab {

/// Starts the program that a subject will face next while they still read, so that its first answer
/// takes no longer than the others. Its arguments must outlive it.
class ReadyAgents {
 public:
  ReadyAgents(const Roster& roster, const LoadedAgents& loaded, Executor executor);
  ReadyAgents(const ReadyAgents&) = delete;
  ReadyAgents& operator=(const ReadyAgents&) = delete;
  ~ReadyAgents();

  /// Starts and stops programs, in jobs.
  void update();
  /// Makes the agent of this spec for the subject: the one that is ready, if there is one, which
  /// may have been started for someone who had no condition yet.
  AgentFactory take(const Subject& subject, const std::string& spec);

 private:
  class Spare;
  using Spares = std::map<SubjectId, std::shared_ptr<Spare>>;

  /// Null during a game, and if the next partner is not a program.
  const AgentFactory* nextFor(const Subject& subject) const;
  /// The subject's own, or one that its owner does not need, or one whose owner has no condition.
  Spares::iterator spareFor(SubjectId id, const AgentFactory& factory);
  void discard(SubjectId id);

  const Roster& roster_;
  const LoadedAgents& loaded_;
  Executor executor_;
  std::set<std::string> waitingSpecs_;
  Spares spares_;
  std::set<SubjectId> lenders_;  ///< They borrow in their turn, so none is started again for them.
};

}  // namespace trails::lab
