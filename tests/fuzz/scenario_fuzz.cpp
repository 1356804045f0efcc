#include <cstdlib>

#include "engine/game.h"
#include "engine/scenario_format.h"

extern "C" int LLVMFuzzerTestOneInput(const char* data, std::size_t size) {
  using namespace trails;
  Setup setup;
  try {
    setup = parseSetup(Field::fromToml({data, size}, "fuzz"), UnknownKeys::Refuse);
  } catch (const InputError&) {
    return 0;
  }
  if (parseSetup(Field::fromToml(toToml(setup), "written"), UnknownKeys::Refuse) != setup)
    std::abort();
  const Scenario scenario(setup);
  Game(scenario).abort();
  return 0;
}
