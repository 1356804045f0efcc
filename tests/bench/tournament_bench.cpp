// Whole tournaments, results stored and analysed, beside the bare engine playing the same games.

#include <benchmark/benchmark.h>

#include "agents/match.h"
#include "arena/tournament.h"
#include "boards/shipped.h"
#include "tests/exec/mocks.h"

namespace trails::arena {
namespace {

void countGames(benchmark::State& state, std::int64_t each) {
  state.counters["games"] = {static_cast<double>(state.iterations() * each),
                             benchmark::Counter::kIsRate};
}

void bareEngine(benchmark::State& state) {
  const std::array scenarios{loadScenario("co-dependent"), loadScenario("one-sided")};
  const auto first = makeAgent("random");
  const auto second = makeAgent("random");
  std::uint64_t seed = 0;
  for ([[maybe_unused]] auto each : state) {
    ++seed;
    benchmark::DoNotOptimize(
        Match(*scenarios[seed % 2], {{first.get(), second.get()}}, seed).play());
  }
  countGames(state, 1);
}

void tournament(benchmark::State& state, const std::string& agent, int games) {
  Plan plan{"", {}, {agent}, {"random"}};
  plan.scenarios = {"co-dependent", "one-sided"};
  plan.games = games / 4;
  plan.seed = 1;
  for ([[maybe_unused]] auto each : state) {
    const test::TempFolder folder;
    benchmark::DoNotOptimize(
        Tournament(plan, folder.path()).play({static_cast<int>(state.range(0))}));
  }
  countGames(state, games);
}

void byJobs(benchmark::internal::Benchmark* benchmark) {
  benchmark->ArgName("jobs")->Arg(1)->Arg(2)->UseRealTime()->MeasureProcessCPUTime();
  benchmark->Unit(benchmark::kMillisecond);
}

// The second thread shows how much this machine's second core can give at best.
BENCHMARK(bareEngine)->MinTime(1)->Threads(1)->Threads(2)->UseRealTime();
BENCHMARK_CAPTURE(tournament, random, "random", 400'000)->Apply(byJobs);
BENCHMARK_CAPTURE(tournament, python, test::pythonExample(), 1000)->Apply(byJobs);

}  // namespace
}  // namespace trails::arena

BENCHMARK_MAIN();
