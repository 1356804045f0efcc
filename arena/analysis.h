#pragma once

#include "arena/expectation.h"
#include "arena/samples.h"
#include "arena/store.h"
#include "arena/tally.h"

namespace trails::arena {

/// Turns a store's games, given in order, into its report.
class Analysis {
 public:
  explicit Analysis(const Store& store);

  void add(const Fixture& fixture, const GameMeasures& game);
  /// Once every stored game has been added.
  Report finish();

 private:
  struct Forfeits {
    std::uint64_t count = 0;
    std::uint64_t firstGame = 0;
    Seat firstSeat = Seat::Zero;
  };
  void endCluster();
  void explainForfeits(Report& report) const;

  const Store& store_;
  Tally tally_;
  Probes probes_;
  SamplePicker picker_;
  std::vector<Forfeits> forfeits_;  ///< By entrant.
  std::uint64_t cluster_ = 0;
};

/// Who forfeited a stored game, and why.
std::string describeForfeit(const Store& store, std::uint64_t game, Seat seat);

/// Reads every game of the store again.
Report analyse(const Store& store);

}  // namespace trails::arena
