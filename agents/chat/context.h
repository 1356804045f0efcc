#pragma once

#include "agents/chat/reader.h"

namespace trails::chat {

/// What the reader knows of one player's chips.
struct Hand {
  std::optional<ChipSet> held;
  ChipSet need;  ///< What it lacks for its goal. Empty also if that is not known.
};

/// What a line is read in the light of.
struct Context {
  Hand speaker;
  Hand listener;
  Terms earlier;              ///< The trade that is being talked of, from the speaker's side.
  bool own = false;           ///< The speaker named it last.
  Topic asked = Topic::None;  ///< By the listener's latest line.
  bool prompted = false;      ///< That line was a question.
};

struct Guess {
  Terms terms;
  bool unsure = false;
  std::optional<Terms> otherwise;  ///< What was meant if the guess is wrong, if that is clear.
};

/// The chips that the line itself names, each with its colour and on its side.
Guess chipsNamed(const Cues& cues, const Context& context);

/// The trade that is being talked of once a line has named the chips in `said`.
Terms carriedOn(const Terms& said, const Cues& cues, const Terms& earlier);

/// A count that was not said is taken to be what the receiver needs of that colour, or 1.
ChipSet chipsMeant(const Items& items, const ChipSet& needed);

}  // namespace trails::chat
