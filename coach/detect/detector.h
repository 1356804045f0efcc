#pragma once

#include "coach/detect/word_lists.h"
#include "coach/detect/word_vectors.h"
#include "coach/dialogue/dialogue.h"
#include "learned/regression.h"

namespace trails::coach {

/// Step 1: finds the tactics in each turn.
struct Detector {
  WordVectors vectors;
  sparse::Regression regression;  ///< An output for each of kLearnedTactics, in order.
  PerDomain<PerTactic<float>> thresholds;

  /// Fills in the reading of each turn that has none yet. A turn gains `not_first` later, when its
  /// speaker's partner goes on to make the first proposal.
  void read(Dialogue& dialogue, const WordLists& lists) const;
  /// The reading of one message, after the partner's message `previous` if there is one.
  Reading readMessage(std::string text, Domain domain, const WordLists& lists,
                      const std::string& previous = {}, const std::string& listing = {}) const;
  /// The same for a message that may be about anything.
  Reading readAlone(const std::string& text, const WordLists& lists,
                    const std::string& previous = {}) const;
};

/// The learned tactics that a speaker can use. A campsite has no product, and in a game `describe`
/// stands for all three tactics about the product.
TacticSet learnedIn(Domain domain, Seat speaker);

/// The colours that a message with no game around it may name.
const std::vector<std::string>& commonColors();
/// What CaSiNo's campers trade.
const std::vector<std::string>& campingSupplies();

/// Learns from the turns that have labels. Penalties and thresholds are cross-validated by
/// dialogue.
Detector trainDetector(const Dialogues& dialogues, WordVectors vectors, const WordLists& lists,
                       std::uint64_t seed);

}  // namespace trails::coach
