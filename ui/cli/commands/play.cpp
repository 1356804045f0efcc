#include <fmt/core.h>

#include <nlohmann/json.hpp>

#include "agents/match.h"
#include "agents/registry.h"
#include "boards/shipped.h"
#include "engine/random.h"
#include "engine/record_format.h"
#include "ui/cli/command.h"
#include "ui/cli/narration.h"
#include "ui/cli/terminal.h"

namespace trails::cli {
namespace {

struct Arguments {
  std::string scenario = "co-dependent";
  std::vector<std::string> agents;
  std::optional<std::uint64_t> seed;
  std::optional<std::filesystem::path> record;
  ProgramSettings programs;
  bool json = false;
};

int play(const Arguments& arguments) {
  RecordHeader header;
  header.seed = arguments.seed.value_or(drawSeed());
  header.scenario = loadScenario(arguments.scenario);
  PerSeat<std::unique_ptr<Agent>> agents;
  for (const Seat seat : kSeats) {
    header.agents[seat] = arguments.agents[static_cast<std::size_t>(seat)];
    header.kinds[seat] = kindOfAgent(header.agents[seat]);
    agents[seat] = makeAgent(header.agents[seat], arguments.programs);
  }
  std::optional<RecordWriter> writer;
  if (arguments.record) writer.emplace(*arguments.record, Record{header, {}});

  Narrator narrator(useColor());
  if (!arguments.json) fmt::print("{}", tellStart(header, useColor()));
  Match match(*header.scenario, {{agents[Seat::Zero].get(), agents[Seat::One].get()}}, header.seed,
              [&](const State& before, const Event& event) {
                if (writer) writer->write(event);
                if (!arguments.json) fmt::print("{}", narrator.tell(before, event));
              });
  const Result result = match.play();
  if (arguments.json) printJson(resultJson(header, result));
  return 0;
}

const Registration kPlay([](Command trails) {
  static Arguments arguments;
  Command command = trails.subcommand(
      "play", "Play one game",
      "trails play --scenario co-dependent --agents pal sim:profile=us --record game.jsonl");
  command.option("--scenario", arguments.scenario,
                 "A scenario file or a shipped board (co-dependent)");
  command.option("--agents", arguments.agents, "Who sits in seats 0 and 1; see `trails agents`")
      .required()
      .count(2, 2)
      .valueName("SPEC");
  command.seedOption(arguments.seed);
  command.option("--record", arguments.record, "Write the game here as it is played");
  command.timeoutOption(arguments.programs.timeoutSeconds);
  command.jsonFlag(arguments.json);
  command.action([] { return play(arguments); });
});

}  // namespace
}  // namespace trails::cli
