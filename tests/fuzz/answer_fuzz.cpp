// Whatever an outside program answers, it is a fault, a refusal or a legal action.

#include <cstdint>
#include <cstdlib>

#include "agents/exec/program_agent.h"
#include "boards/generator.h"
#include "engine/game.h"

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  using namespace trails;
  static const Scenario scenario(generateBoard(Dependence::CoDependent, 1));
  const std::string_view line(reinterpret_cast<const char*>(data), size);

  Game game(scenario);
  const ChipSet chips = game.state().players[Seat::Zero].chips;
  const std::array<std::pair<Seat, Action>, 5> script{{{Seat::Zero, Propose{{chips, {}}}},
                                                       {Seat::One, Respond{true}},
                                                       {Seat::Zero, Transfer{}},
                                                       {Seat::One, Transfer{}},
                                                       {Seat::Zero, Move{}}}};
  for (const auto& [seat, action] : script) {
    try {
      const Decision decision = exec::parseAnswer(line, 1, game.state().phase, scenario);
      Game trial = game;
      if (trial.apply(seat, decision.action).refusal && !(trial == game)) std::abort();
    } catch (const AgentFault&) {
      // The seat would forfeit.
    }
    game.apply(seat, action);
  }
  return 0;
}
