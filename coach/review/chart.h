#pragma once

#include <optional>
#include <string>
#include <vector>

namespace trails::coach {

/// The scores round by round, with its words in the reader's language. Each screen draws it.
struct ScoreChart {
  struct Line {
    std::string name;
    std::vector<int> scores;  ///< At the start, and then after each round.
  };

  std::string title;
  std::string roundName;
  std::string startName;
  std::string noTradeName;  ///< Of the level at which the seat's own line starts.
  std::string markName;
  Line own;
  std::optional<Line> partner;  ///< Empty if the rules hide it.
  std::optional<int> markedRound;

  int rounds() const { return static_cast<int>(own.scores.size()) - 1; }
  /// Round numbers of points, from the foot of the axis to its top. They include 0.
  std::vector<int> scoreTicks() const;
  /// The rounds to label, from 0 for the start.
  std::vector<int> roundTicks() const;
};

/// An image of its own, which is still legible at 300 pixels.
std::string toSvg(const ScoreChart& chart);
/// A bar for each round, for a terminal. Rounds that changed nothing share one.
std::string toBars(const ScoreChart& chart);
/// All of its figures as words, for a screen reader.
std::string toWords(const ScoreChart& chart);

}  // namespace trails::coach
