#pragma once

#include <set>
#include <string>

#include "coach/detect/word_vectors.h"
#include "coach/dialogue/dialogue.h"
#include "learned/regression.h"

namespace trails::coach {

/// Turns a dialogue's messages into the regressions' features. A turn and those before it must have
/// the part of their reading that needs no regression.
class Describer {
 public:
  Describer(const Dialogue& dialogue, const WordVectors& vectors);

  /// What the message itself shows.
  sparse::Features ofMessage(std::size_t turn) const;
  /// Whose needs it speaks of, and what kinds of reason it gives.
  sparse::Features ofReasons(std::size_t turn) const;
  /// What the listing and the partner's last message add to that.
  sparse::Features ofContext(std::size_t turn) const;

 private:
  const Reading* answered(std::size_t turn) const;
  void addSpeaker(sparse::Features& all, const Reading& reading) const;
  void addListing(sparse::Features& all, const Tokens& terms) const;
  void addPrevious(sparse::Features& all, const Reading& previous) const;

  const Dialogue& dialogue_;
  const WordVectors& vectors_;
  Tokens listing_;
  std::set<std::string> listed_;
  WordVector listingVector_;
};

/// METEOR (Banerjee and Lavie, 2005) with stems matched and no synonyms.
double meteor(const Tokens& candidate, const Tokens& reference);

}  // namespace trails::coach
