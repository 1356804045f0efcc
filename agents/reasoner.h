#pragma once

#include <memory>
#include <string>
#include <vector>

#include "agents/agent.h"
#include "engine/record.h"

namespace trails {

/// One way to take a decision, and what the models expect of it.
struct Choice {
  Action action;
  /// For an offer, the chance that the partner accepts it.
  std::optional<double> acceptance;
  /// Where there is or would be an agreement: the partner's expected reliability in it, and the
  /// number of chips that it is expected to send.
  std::optional<double> partnerReliability;
  std::optional<double> expectedChips;
  double expectedScore = 0;
  /// Where there is or would be an agreement: the chance that the partner sends all that it
  /// promised, and the final score to expect if it does and if it sends nothing. PAL has none.
  std::optional<double> keeping;
  std::optional<double> scoreIfKept;
  std::optional<double> scoreIfUnpaid;
};

/// An agent that can give its reasons. It may also shadow a seat that someone else plays: start
/// it, let it observe, and ask only for `choices`.
class Reasoner : public Agent {
 public:
  /// The best `most` choices for the decision that the view's phase calls for, best first.
  virtual std::vector<Choice> choices(const View& view, std::size_t most) = 0;
  /// What it expects of a legal action, if it can tell. The planner always can.
  virtual std::optional<Choice> weigh(const View& view, const Action& action);
  /// One line on what its models were trained on, which says so if the people were simulated.
  virtual std::string provenance() const = 0;
  /// Whether any of those people were simulated, as must be assumed of one that does not say.
  virtual bool learnedFromSimulated() const { return true; }

  // Each takes the best choice.
  std::optional<Offer> propose(const View& view) override;
  bool respond(const View& view, const Offer& offer) override;
  ChipSet transfer(const View& view) override;
  std::optional<Square> move(const View& view) override;
};

/// The `most` with the highest expected score. Equals keep their order.
std::vector<Choice> bestFirst(std::vector<Choice> choices, std::size_t most);

/// Whether `spec` names an agent that is a Reasoner, as "pal:culture=us" does.
bool givesReasons(const std::string& spec);
/// Throws InputError if it does not.
std::unique_ptr<Reasoner> makeReasoner(const std::string& spec);

/// The action of `seat`'s that an event holds, if it holds one.
std::optional<Action> decisionIn(const State& before, const Event& event, Seat seat);

/// The choices that `seat` had at `record.events[event]`, or none if that event holds no decision
/// of the seat's.
std::vector<Choice> explain(Reasoner& reasoner, const Record& record, std::size_t event, Seat seat,
                            std::size_t most);

}  // namespace trails
