#pragma once

#include "engine/types.h"

namespace trails {

enum class Dormancy : std::uint8_t { Consecutive, Cumulative };
enum class Movement : std::uint8_t { Toward, Any };
enum class ReliabilityMeasure : std::uint8_t { Gain, Ratio };

/// The options under a scenario's [rules]. docs/rules.md explains each.
struct Rules {
  int goalBonus = 100;
  int chipValue = 5;
  int distancePenalty = 10;
  int dormantLimit = 3;
  Dormancy dormancy = Dormancy::Consecutive;
  Movement movement = Movement::Toward;
  bool binding = false;
  ReliabilityMeasure reliability = ReliabilityMeasure::Gain;
  Seat firstProposer = Seat::Zero;

  int score(int chipsLeft, int distanceLeft) const {
    return (distanceLeft == 0 ? goalBonus : 0) + chipValue * chipsLeft -
           distancePenalty * distanceLeft;
  }
  bool operator==(const Rules&) const = default;
};

}  // namespace trails
