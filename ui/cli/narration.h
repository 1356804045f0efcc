#pragma once

#include <string>

#include "engine/document.h"
#include "engine/record.h"

// A game in words and coloured squares, for the terminal. All users' text is made printable.

namespace trails::cli {

/// The board with both pawns and the goal, and a line on each player.
std::string drawPosition(const State& state, bool color);

/// "offers 2 red for 1 yellow", "stays" and the like.
std::string describe(const Action& action, const Palette& palette);

/// Who plays, on what board, with what seed, and the starting position.
std::string tellStart(const RecordHeader& header, bool color);
/// The lines that tell an event, with a heading when it begins a round and the last position when
/// it ends the game.
class Narrator {
 public:
  explicit Narrator(bool color) : color_(color) {}
  std::string tell(const State& before, const Event& event);

 private:
  bool color_;
  int round_ = 0;
};

/// The object that `play --json` and `replay --json` print.
Json resultJson(const RecordHeader& header, const Result& result);

}  // namespace trails::cli
