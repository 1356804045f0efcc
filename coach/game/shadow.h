#pragma once

#include <memory>

#include "agents/reasoner.h"
#include "coach/game/transcript.h"

namespace trails::coach {

/// A reasoner that watches a seat, and says what it would do in the seat's place.
class Shadow {
 public:
  /// The transcript must outlive it. With `keepsPromises`, it weighs no other transfer.
  Shadow(std::unique_ptr<Reasoner> reasoner, bool keepsPromises, const Transcript& transcript,
         std::uint64_t seed);

  /// The legal choices, best first, once it has seen the transcript's first `lines` lines or all.
  std::vector<Choice> choices(const View& view, std::size_t lines = SIZE_MAX);
  /// What it expects of a legal action, if it can tell, once it has seen as many.
  std::optional<Choice> weigh(const View& view, const Action& action, std::size_t lines = SIZE_MAX);

  const Reasoner& reasoner() const { return *reasoner_; }
  bool keepsPromises() const { return keepsPromises_; }

 private:
  void catchUp(std::size_t lines);

  std::unique_ptr<Reasoner> reasoner_;
  bool keepsPromises_;
  const Transcript& transcript_;
  std::size_t seen_ = 0;
};

}  // namespace trails::coach
