#pragma once

#include <vector>

#include "engine/random.h"
#include "lab/study/study.h"

namespace trails::lab {

/// How long people take, so that a hidden agent can take as long. It starts from the study's
/// guesses, and comes to draw on the times of the study's own subjects.
class Pace {
 public:
  explicit Pace(const PerWait<Millis>& medians) : medians_(medians) {}

  void note(Wait wait, Millis took) { seen_[wait].push_back(took); }
  /// A time below `limit`, if there is one.
  Millis draw(Wait wait, std::optional<Millis> limit, Rng rng) const;

 private:
  PerWait<Millis> medians_;
  PerWait<std::vector<Millis>> seen_;
};

}  // namespace trails::lab
