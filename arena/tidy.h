#pragma once

#include <optional>
#include <vector>

#include "arena/csv.h"
#include "arena/measures.h"

namespace trails::arena {

// The columns of the tidy tables. A caller puts its own, which say which game it is, before them.

struct Proposal {
  Seat seat = Seat::Zero;
  std::optional<Offer> offer;  ///< From `seat`'s side. Empty for a pass.
  bool accepted = false;
};

struct SeatRound {
  ChipSet sent;
  std::optional<double> gainReliability;  ///< Absent for a transfer made by default, too.
  std::optional<double> ratioReliability;
  bool freeing = false;    ///< Its promise would have made the partner independent.
  bool defaulted = false;  ///< In any of the round's decisions.
  std::string chat;        ///< Its lines, one below the other.
  Player after;
  int score = 0;  ///< The current score after the round.
};

struct RoundMeasures {
  int round = 0;
  SmallList<Proposal, 2> proposals;
  std::optional<Agreement> agreement;
  PerSeat<SeatRound> seats;
};

/// The rounds that were played to their end.
std::vector<RoundMeasures> measureRounds(const Record& record);

const Columns& gameColumns();
/// Adds the cells of `gameColumns()` and leaves the row open.
void addCells(Csv& csv, const GameMeasures& game);

const Columns& roundColumns();
/// Adds the cells of `roundColumns()` and leaves the row open.
void addCells(Csv& csv, const RoundMeasures& round, const Palette& palette);

}  // namespace trails::arena
