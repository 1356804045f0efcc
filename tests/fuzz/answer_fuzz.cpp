// Whatever an outside program answers, it is a fault, a refusal or a legal action.

#include <cstdint>
#include <cstdlib>

#include "agents/exec/messages.h"
#include "tests/fuzz/decisions.h"

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  using namespace trails;
  const std::string_view line(reinterpret_cast<const char*>(data), size);

  test::atEachDecision([&](const Game& game, Seat seat) {
    try {
      const Decision decision = exec::readDecision(Field::fromJson(line, "answer"),
                                                   game.state().phase, *game.state().scenario);
      Game trial = game;
      if (trial.apply(seat, decision.action).refusal && !(trial == game)) std::abort();
    } catch (const InputError&) {
      // The seat would forfeit.
    }
  });
  return 0;
}
