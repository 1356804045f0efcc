// A program that uses the names that the manual teaches, and no header but those that it lists.
#include <cstdio>
#include <sstream>

#include "agents/catalog.h"
#include "agents/exec/serve.h"
#include "agents/match.h"
#include "agents/reasoner.h"
#include "agents/registry.h"
#include "boards/dependence.h"
#include "boards/designs.h"
#include "boards/generator.h"
#include "boards/shipped.h"
#include "engine/random.h"
#include "engine/record_format.h"
#include "engine/reliability.h"
#include "engine/scenario_format.h"

using namespace trails;

namespace {

int failures = 0;
#define EXPECT(condition) \
  if (!(condition)) std::printf("line %d: %s\n", __LINE__, #condition), ++failures

/// Overrides every method, and reads the partner's side of the view.
class Helper final : public Agent {
 public:
  void start(const View& /*view*/, std::uint64_t seed) override { seed_ = seed; }
  std::optional<Offer> propose(const View& view) override {
    const Seat partner = other(view.seat);
    const State& state = view.state;
    EXPECT(state.knowsChips(partner) && state.knowsGoal(partner) && state.knowsScore(partner));
    const Offer offer{common(state.missing(partner), view.me().chips),
                      common(state.missing(view.seat), state.askable(partner))};
    return offer == Offer() ? std::nullopt : std::optional(offer);
  }
  bool respond(const View& view, const Offer& offer) override {
    return view.state.canAccept() &&
           view.state.scoreAfter(view.seat, offer) > view.state.score(view.seat);
  }
  ChipSet transfer(const View& view) override { return view.agreement().value_or(Offer()).give; }
  std::optional<Square> move(const View& view) override { return view.state.bestStep(view.seat); }
  void observe(const View& /*before*/, const Event& event) override {
    if (std::holds_alternative<Chat>(event)) ++heard;
  }
  std::string say() override { return "Hello"; }
  Chats chatsWhen() const override { return Chats::UnlessSealed; }
  ChatAnswer answerChat(const View& /*view*/, const std::string& /*text*/) override {
    return {"Yes"};
  }
  Decision makeDecision(const View& view) override {
    Decision decision = Agent::makeDecision(view);
    decision.note = R"({"why":"to help"})";
    return decision;
  }
  void dismiss() override { ++failures; }

  int heard = 0;

 private:
  std::uint64_t seed_ = 0;
};

void useTheEngine(const Scenario& board) {
  Game game(board);
  const View view{Seat::Zero, game.state()};
  EXPECT(view == game.view(Seat::Zero));
  EXPECT(!view.state.independent(Seat::Zero) && view.state.missing(Seat::One).total() == 3);
  EXPECT(board.paths(Seat::Zero).settle(view.me().position, view.me().chips).score ==
         view.state.score(Seat::Zero));
  EXPECT(board.quick() && board.paths(Seat::One).tabulated(view.partner().position));
  const Offer swap = *freeingExchange(game.state());
  EXPECT(game.check(Seat::One, Propose{swap}) == Refusal::NotAwaited);
  EXPECT(game.apply(Seat::Zero, Propose{swap}).events.size() == 1);
  game.apply(Seat::One, Respond{true});
  EXPECT(reliability(game.state(), Seat::Zero, swap.give, ReliabilityMeasure::Gain) == 1.0);
  EXPECT(game.abort().reason == EndReason::Aborted);

  const Setup copy = parseSetup(Field::fromToml(toToml(board), "copy"), UnknownKeys::Refuse);
  EXPECT(copy == board && makeScenario(copy)->fingerprint() == board.fingerprint());
  const Scenario generated(generateBoard(Dependence::OneSided, 1));
  EXPECT(checkStudyConstraints(generated, parseDependence("one-sided")).empty());
  EXPECT(seatSeed(gameSeed(1, 2, 3), Seat::One) == deriveSeed(gameSeed(1, 2, 3), 2));
  EXPECT(agentName("PAL:culture=us") == "pal");
}

void playGames(const ScenarioPtr& board) {
  Helper helper;
  const std::unique_ptr<Agent> fair = makeAgent("fair");
  Match match(*board, {{&helper, fair.get()}}, 1);
  match.timeDecisions();
  match.step();
  match.table().chat(Seat::One, "Hi");
  const Result result = match.play();
  EXPECT(result.reason == EndReason::Goal && result.scores[Seat::Zero] == 180);
  EXPECT(helper.heard > 1 && match.effort(Seat::Zero).decisions > 0);

  std::vector<Event> lines;
  Table table(*board, [&](const State&, const Event& event) { lines.push_back(event); });
  table.act(Seat::Zero, Pass{}, "Pass");
  table.fault(Seat::One, "late");
  table.actByDefault(Seat::One);
  EXPECT(lines.size() == 4 && table.forfeited(Seat::One));

  const auto person = makeAgent("sim:profile=us,talk=true");
  const auto pal = makeAgent("pal:culture=us");
  const RecordHeader header{7, {{"pal", "sim"}}, {{PlayerKind::Agent, kindOfAgent("sim")}}, board};
  const Record record = playRecorded(header, {{pal.get(), person.get()}});
  EXPECT(parseRecord(formatRecord(record), "copy").events == record.events);
  EXPECT(walk(record).result().has_value());
  catchUp(*makeAgent("purb"), Seat::Zero, record);
  EXPECT(givesReasons("pal") && !explain(*makeReasoner("pal"), record, 0, Seat::Zero, 3).empty());

  const ProgramSettings settings{5, 5, [](const std::string&) {}};
  for (const std::string name : {"random", "passive", "fair", "defector", "tit-for-tat", "social",
                                 "purb", "sim:profile=israel", "pal:among=4", "planner:samples=8"})
    EXPECT(!Match(*board, {{agentFactory(name, settings)().get(), fair.get()}}, 1)
                .play()
                .forfeits[Seat::Zero]);
  EXPECT(builtInAgents().size() >= 10);
  std::istringstream in;
  std::ostringstream out;
  serveAgent(helper, in, out);
}

template <class Trouble>
class Quitter final : public WholeDecisionAgent {
 public:
  Decision makeDecision(const View& /*view*/) override { throw Trouble("no more"); }
};

void giveUp() {
  const ScenarioPtr scenario = boardNamed("generated:co-dependent", /*seed=*/7);
  const auto partner = makeAgent("pal");
  Quitter<AgentFault> faulty;
  const Result result = Match(*scenario, {&faulty, partner.get()}, /*seed=*/1).play();
  EXPECT(result.forfeits[Seat::Zero] && !result.forfeits[Seat::One]);
  Quitter<AgentUnavailable> offline;
  bool stopped = false;
  try {
    Match(*scenario, {&offline, partner.get()}, /*seed=*/1).play();
  } catch (const AgentUnavailable&) {
    stopped = true;
  }
  EXPECT(stopped);
}

}  // namespace

int main() {
  const ScenarioPtr board = loadScenario("co-dependent");
  useTheEngine(*board);
  playGames(board);
  giveUp();
  return failures;
}
