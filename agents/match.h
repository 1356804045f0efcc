#pragma once

#include <chrono>

#include "agents/agent.h"
#include "agents/table.h"

namespace trails {

/// One game between two agents on the calling thread. An agent that throws AgentFault or acts
/// against the rules forfeits. The scenario and the agents must outlive the match.
class Match {
 public:
  /// `seed` is the game's: each agent is started with its seat's own.
  Match(const Scenario& scenario, PerSeat<Agent*> agents, std::uint64_t seed,
        Table::Listener listener = {});
  Match(const Match&) = delete;
  Match& operator=(const Match&) = delete;

  /// Asks one awaited seat for its decision, seat 0 first.
  void step();
  /// Steps to the end.
  Result play();

  /// For a person's seat, which chats, takes advice and may leave between decisions.
  Table& table() { return table_; }

  struct Effort {
    int decisions = 0;
    std::chrono::nanoseconds time{};  ///< Zero unless `timeDecisions` was called.
  };
  void timeDecisions() { timed_ = true; }
  const Effort& effort(Seat seat) const { return effort_[seat]; }

 private:
  void broadcast(const State& before, const Event& event);
  void dismiss(Seat seat, const std::string& why);
  void recordFaults();

  PerSeat<Agent*> agents_;  ///< Null once dismissed.
  Table::Listener listener_;
  Table table_;
  PerSeat<std::optional<std::string>> unrecordedFaults_;
  PerSeat<Effort> effort_;
  bool timed_ = false;
};

/// Plays the game that `header` describes, and returns its record.
Record playRecorded(const RecordHeader& header, PerSeat<Agent*> agents);

/// Starts an agent in `seat` and shows it a record so far, so that it can carry on from there.
void catchUp(Agent& agent, Seat seat, const Record& record);

}  // namespace trails
