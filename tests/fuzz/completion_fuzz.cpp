// Whatever a server or its model writes, it is a bad answer or a legal action.

#include <cstdint>
#include <cstdlib>

#include "agents/exec/messages.h"
#include "agents/llm/completion.h"
#include "agents/llm/failure.h"
#include "agents/llm/voice.h"
#include "tests/fuzz/decisions.h"

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  using namespace trails;
  const std::string text(reinterpret_cast<const char*>(data), size);
  for (const long status : {200, 400}) llm::failureIn({status, text});
  llm::rejectedCompletion({400, text});
  llm::Completion completion{text};
  try {
    completion = llm::readCompletion(text);
  } catch (const InputError&) {
    // It is no response, so it stands for what a model wrote.
  }

  test::atEachDecision([&](const Game& game, Seat seat) {
    llm::isFaithful(completion.content, {"Deal.", Respond{true}}, game.state().scenario->palette);
    try {
      const Decision decision = exec::readLegalDecision(llm::answerIn(completion), game.view(seat));
      if (game.check(seat, decision.action)) std::abort();
    } catch (const InputError&) {
      // The model would be asked again.
    }
  });
  return 0;
}
