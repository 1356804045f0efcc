#include <gmock/gmock.h>

#include "agents/pal/solver.h"
#include "boards/generator.h"
#include "boards/shipped.h"
#include "learned/reputation.h"
#include "tests/support/decisions.h"
#include "tests/support/plain_solver.h"
#include "tests/support/positions.h"
#include "tests/support/support.h"

namespace trails::test {
namespace {

using enum Seat;

/// A network that gives the same chances whatever it is shown.
Network constant(const std::vector<float>& chances) {
  Network network{
      {}, static_cast<std::uint32_t>(chances.size()), {}, {}, std::vector(kHiddenUnits, 0.0F)};
  for (const float chance : chances) {
    network.output.push_back(std::log(chance));
    network.output.resize(network.output.size() + kHiddenUnits);
  }
  return network;
}

// PAL is one red square from its goal with one gray chip. The person holds one red chip and can
// never step, so the game ends after the second round, or when PAL arrives. The person accepts
// with chance 1/2, and sends all or nothing at odds of 3 to 1. PAL may offer one chip for one.
//
//   without the red chip:   5 - 10          = -5
//   with it, keeping gray:  100 + 5         = 105, and 100 if it sent the gray chip
//   an agreement in round 2:  3/4 x 105 + 1/4 x -5     = 77.5
//   proposing in round 2:     1/2 x 77.5 + 1/2 x -5    = 36.25, which is what a pass is worth
//   an agreement in round 1:  3/4 x 105 + 1/4 x 36.25  = 87.8125
//   proposing in round 1:     1/2 x 87.8125 + 1/2 x 36.25 = 62.03125
TEST(Pal, SolvesATinyCaseAsWorkedOnPaper) {
  const ScenarioPtr board = scenarioFrom(R"(version = 1
    colors = { R = "red", G = "gray", B = "blue" }
    board = { rows = ["GR", "BB"] }
    players = [{ start = [0, 0], goal = [1, 0], chips = { gray = 1 } },
               { start = [0, 1], goal = [1, 1], chips = { red = 1 } }]
    rules = { dormant_limit = 2 })");
  const PeopleModel model{{},
                          0.3,
                          constant({0.5F, 0.5F}),
                          constant({0.1F, 0.2F, 0.2F, 0.2F, 0.3F}),
                          constant({0.5F, 0.5F}),
                          {{1, 1}}};
  const View view = Game(*board).view(Zero);
  for (const std::vector<Choice>& choices : {pal::solve(model, view), solvePlainly(model, view)}) {
    ASSERT_EQ(choices.size(), 2U);
    EXPECT_NEAR(choices[0].expectedScore, 36.25, 1e-3);
    EXPECT_EQ(choices[1].action, Action(Propose{{chips(*board, "G"), chips(*board, "R")}}));
    EXPECT_NEAR(choices[1].expectedScore, 62.03125, 1e-3);
  }
  const Choice offer = pal::solve(model, view)[1];
  EXPECT_NEAR(offer.acceptance.value(), 0.5, 1e-6);
  EXPECT_NEAR(offer.expectedChips.value(), 0.75, 1e-6);
}

void expectSameValues(const PeopleModel& model, const View& view) {
  pal::Memory memory;
  memory.conduct[Zero] = {0.5F, 2, view.state.round % 3};
  memory.conduct[One] = {1, 3, view.state.round % 2};
  if (view.state.round % 2 == 0) memory.floor = view.state.score(view.seat) - 5;
  const std::vector<Choice> tuned = pal::solve(model, view, memory);
  const std::vector<Choice> plain = solvePlainly(model, view, Breadth::Candidates, memory);
  ASSERT_EQ(tuned.size(), plain.size());
  for (std::size_t i = 0; i < tuned.size(); ++i) {
    EXPECT_EQ(tuned[i].action, plain[i].action);
    ASSERT_NEAR(tuned[i].expectedScore, plain[i].expectedScore, 1e-3);
  }
}

TEST(Pal, TheTunedSolverMatchesThePlainOneOnTheStudysBoards) {
  const PeopleModelPtr model = shippedModel("us");
  for (const char* board : {"co-dependent", "one-sided"}) {
    const Record record = playGame(loadScenario(board), "sim", "sim:profile=israel", 3);
    for (const View& view : decisionsOf(record, One))
      if (view.state.round <= 2) expectSameValues(*model, view);
  }
}

TEST(Pal, TheTunedSolverMatchesThePlainOneUnderAnyRules) {
  PeopleModel model = *shippedModel("pooled");
  for (std::uint64_t seed = 0; seed < 30; ++seed) {
    Rng rng(seed);
    model.alpha = 0.1 + 0.8 * rng.uniform();
    trails::Setup setup = randomSetup(rng, {4, 3, 2});
    if (seed % 2 == 1) setup.rules = randomRules(rng);
    setup.rules.hiddenChips = setup.rules.hiddenGoals = {};
    const Record record = playGame(makeScenario(setup), "random", "random", seed);
    for (const View& view : decisionsOf(record, Zero)) expectSameValues(model, view);
  }
}

TEST(Pal, ProposesWithinTenPointsOfItsBestAndOnlyKindsItHasSeen) {
  const PeopleModelPtr model = shippedModel("pooled");
  const std::unique_ptr<Reasoner> agent = makeReasoner("pal");
  const ScenarioPtr board = loadScenario("one-sided");
  const View view = Game(*board).view(Zero);
  std::set<double> values;
  for (std::uint64_t seed = 0; seed < 12; ++seed) {
    agent->start(view, seed);
    const std::vector<Choice> all = agent->choices(view, SIZE_MAX);
    const std::optional<Offer> offer = agent->propose(view);
    const double value =
        std::ranges::find(all, offer ? Action(Propose{*offer}) : Pass{}, &Choice::action)
            ->expectedScore;
    EXPECT_GE(value, all.front().expectedScore - 10);
    EXPECT_TRUE(model->patterns.contains(
        OfferPattern::of(offer.value(), Piles(view.state, Zero), Piles(view.state, One))));
    values.insert(value);
  }
  EXPECT_GT(values.size(), 1U);
}

TEST(Explanations, PutWhatWasDoneFirst) {
  for (const char* spec : {"pal:culture=us", "planner:samples=40"}) {
    const Record record = playGame(loadScenario("co-dependent"), "sim", spec, 4);
    const std::unique_ptr<Reasoner> reasoner = makeReasoner(spec);
    EXPECT_THAT(reasoner->provenance(), testing::HasSubstr("simulated people"));
    std::size_t index = 0;
    walk(record, [&](const State& before, const Event& event, const State&) {
      const std::optional<Action> taken = decisionIn(before, event, One);
      const std::vector<Choice> choices = explain(*reasoner, record, index++, One, 3);
      ASSERT_EQ(choices.empty(), !taken);
      if (taken && before.phase != Phase::Propose) {
        EXPECT_EQ(choices.front().action, *taken);
      }
    });
  }
}

}  // namespace
}  // namespace trails::test
