#pragma once

#include "agents/chat/words.h"

namespace trails::chat {

/// The goods that a message names, from the speaker's side.
struct Sides {
  Terms terms;
  bool past = false;  ///< All of them are of what was promised or sent before.
  Siding siding = Siding::Said;
};

Sides sidesOf(const Words& words);

/// Puts the good kUnnamed after each count of chips that names none, as in "2 for 3".
Words withUnnamedGoods(const Words& words);

}  // namespace trails::chat
