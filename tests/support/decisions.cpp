#include "tests/support/decisions.h"

#include "agents/match.h"
#include "agents/reasoner.h"
#include "agents/registry.h"

namespace trails::test {

Record playGame(const ScenarioPtr& scenario, const std::string& first, const std::string& second,
                std::uint64_t seed) {
  const RecordHeader header{
      seed, {{first, second}}, {{kindOfAgent(first), kindOfAgent(second)}}, scenario};
  return playRecorded(header, {{makeAgent(first).get(), makeAgent(second).get()}});
}

std::vector<View> decisionsOf(const Record& record, Seat seat) {
  std::vector<View> views;
  walk(record, [&](const State& before, const Event& event, const State&) {
    if (decisionIn(before, event, seat)) views.push_back({seat, before});
  });
  return views;
}

}  // namespace trails::test
