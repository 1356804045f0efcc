#pragma once

#include <memory>
#include <optional>
#include <vector>

#include "agents/agent.h"
#include "coach/advisor.h"

namespace trails::coach {

/// A chance that the coach quoted, and what came of it.
struct Quote {
  enum class Of : std::uint8_t { Acceptance, Keeping };

  Of of = Of::Acceptance;
  double chance = 0;
  bool cameTrue = false;
};

/// A player that does what its coach says. It is still asked for every decision, so that it draws
/// the same random numbers as it would alone.
class Follower : public WholeDecisionAgent {
 public:
  /// With `always` it follows also where the coach keeps quiet. Otherwise it then chooses itself.
  Follower(std::unique_ptr<Agent> player, CoachPtr coach, bool always)
      : player_(std::move(player)), coach_(std::move(coach)), always_(always) {}

  void start(const View& view, std::uint64_t seed) override;
  void observe(const View& before, const Event& event) override;
  Decision makeDecision(const View& view) override;

  /// Those of this game whose outcome is known.
  const std::vector<Quote>& quotes() const { return quotes_; }

 private:
  std::unique_ptr<Agent> player_;
  CoachPtr coach_;
  bool always_;
  std::optional<Advisor> advisor_;
  std::optional<Plan> open_;  ///< The latest advice on an offer, until its outcome is known.
  std::vector<Quote> quotes_;
};

}  // namespace trails::coach
