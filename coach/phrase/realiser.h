#pragma once

#include <optional>
#include <string>
#include <vector>

#include "coach/phrase/phrasebook.h"

namespace trails::coach {

/// A piece of advice on how to put the next message.
struct Wording {
  TacticSet tactics;
  std::string instruction;
  std::string example;  ///< Empty if none fits.
  std::string reason;   ///< Names one of the tactics, and says why it works.

  /// The instruction with its reason, and the example as a second paragraph.
  std::string text() const;
};

/// What the player has been told so far, oldest first.
struct Told {
  std::string text;
  TacticSet tactics;
};

/// Step 4: phrases one or two of the `selected` tactics, which come best first. It passes over the
/// tactics of the latest advice, and never uses a sentence again. Empty if that leaves nothing.
std::optional<Wording> realise(const std::vector<Tactic>& selected, const Phrasebook::Part& phrases,
                               const Facts& facts, const std::vector<Told>& told);

}  // namespace trails::coach
