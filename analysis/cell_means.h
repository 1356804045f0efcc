#pragma once

#include <memory>
#include <optional>
#include <vector>

#include "analysis/statistics.h"

namespace trails::analysis {

/// What one subject gave, in one game or outside the games.
struct Observation {
  Total value;  ///< One that counts for nothing is left out.
  std::size_t cell = 0;
  std::size_t subject = 0;
  std::optional<std::size_t> partner;  ///< If another subject played the same game.
  std::size_t block = 0;               ///< Such as its board. A block shifts all cells alike.
};

/// The plain means of a design's cells, and their contrasts by least squares, in which the blocks
/// weigh the same.
///
/// Two observations may be correlated if a subject took part in both, on either side. The variance
/// is therefore a jackknife's that leaves out each subject with all of their games, less that of
/// one that leaves out each pair, whose games the first has counted twice. It is the jackknife form
/// of the dyadic-robust variance of Aronow, Samii and Assenova (2015).
class CellMeans {
 public:
  CellMeans(std::vector<Observation> observations, std::size_t cells);
  ~CellMeans();

  /// It rests on the cell's own observations alone.
  Estimate mean(std::size_t cell) const;
  /// A weighted sum of the means, adjusted for the blocks. It has no value if it needs an empty
  /// cell, and no interval if it needs one that rests on a single subject.
  Estimate contrast(const std::vector<double>& weights) const;

 private:
  struct Fit;
  std::unique_ptr<const Fit> plain_;
  std::unique_ptr<const Fit> adjusted_;  ///< Null if there is nothing to adjust for.
};

}  // namespace trails::analysis
