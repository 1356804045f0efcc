#pragma once

#include <memory>
#include <optional>

#include "agents/registry.h"
#include "engine/random.h"
#include "lab/client/client.h"

namespace trails::lab {

/// Goes through a study's pages in place of a person. An agent plays its games, it knows the quiz's
/// answers from the study, and it answers questionnaires at random.
class SimulatedSubject {
 public:
  /// The study and the client must outlive it.
  SimulatedSubject(const Study& study, Client& client, std::unique_ptr<Agent> agent,
                   std::uint64_t seed);

  bool finished() const;
  /// Whether the page waits for it.
  bool hasWork() const;
  /// Makes one request, while `hasWork`.
  void step();

 private:
  void play();
  Reply reply(const ReplyRule& rule);

  const Study& study_;
  Client& client_;
  std::unique_ptr<Agent> agent_;
  Rng rng_;
  std::optional<std::size_t> gamePage_;
  ScenarioPtr scenario_;
  std::optional<Replay> replay_;
  std::size_t eventsSeen_ = 0;
  /// A decision whose chat line has gone ahead of its action.
  std::optional<std::pair<int, Action>> held_;
};

}  // namespace trails::lab
