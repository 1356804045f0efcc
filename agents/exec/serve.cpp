#include "agents/exec/serve.h"

#include <istream>
#include <nlohmann/json.hpp>
#include <ostream>

#include "agents/exec/program_agent.h"
#include "engine/json_format.h"
#include "engine/record.h"
#include "engine/scenario_format.h"

namespace trails {
namespace {

/// Follows the game through its events, so that the agent gets the views it would get in-process.
class Server {
 public:
  Server(Agent& agent, std::ostream& out) : agent_(agent), out_(out) {}

  void handle(const Field& message) {
    const std::string type = message["type"].text();
    if (type == "start")
      start(message);
    else if (type == "event")
      observe(message["event"]);
    else if (type == "end")
      observe(message);
    else if (type == "propose" || type == "respond" || type == "transfer" || type == "move")
      answer(message);
  }

 private:
  void start(const Field& message) {
    message["protocol"].integer(1, exec::kProtocolVersion);
    Setup setup = parseSetup(message["scenario"], UnknownKeys::Ignore);
    const Seat firstProposer = setup.rules.firstProposer;
    // Path tables take far longer to build than a game does to play, so they are kept.
    if (scenario_) setup.rules.firstProposer = scenario_->rules.firstProposer;
    if (!scenario_ || setup != static_cast<const Setup&>(*scenario_))
      scenario_ = makeScenario(std::move(setup));
    scenario_ = scenario_->withFirstProposer(firstProposer);
    replay_.emplace(*scenario_);
    seat_ = parseSeat(message["seat"]);
    agent_.start(view(message), message["seed"].natural());
  }

  void observe(const Field& line) {
    const View before = view(line);
    const std::optional<Event> event = parseEvent(line, *scenario_);
    if (!event) return;
    replay_->apply(*event);
    agent_.observe(before, *event);
  }

  void answer(const Field& request) {
    const Decision decision = decide(agent_, view(request));
    Json answer = toJson(decision.action, scenario_->palette);
    answer["id"] = request["id"].natural();
    if (!decision.say.empty()) answer["say"] = decision.say;
    out_ << jsonLine(answer) << '\n' << std::flush;
  }

  View view(const Field& message) const {
    if (!replay_) message.fail("no game has started");
    return {seat_, replay_->state()};
  }

  Agent& agent_;
  std::ostream& out_;
  ScenarioPtr scenario_;
  std::optional<Replay> replay_;
  Seat seat_ = Seat::Zero;
};

}  // namespace

void serveAgent(Agent& agent, std::istream& in, std::ostream& out) {
  Server server(agent, out);
  long number = 0;
  for (std::string line; std::getline(in, line);)
    server.handle(Field::fromJson(line, "stdin", ++number));
}

}  // namespace trails
