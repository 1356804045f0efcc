#include "analysis/cell_means.h"

#include <Eigen/Cholesky>
#include <Eigen/Core>
#include <algorithm>
#include <boost/pending/disjoint_sets.hpp>
#include <cmath>
#include <map>
#include <set>

namespace trails::analysis {
namespace {

using Eigen::Index;
using Eigen::MatrixXd;
using Eigen::VectorXd;
using Observations = std::vector<Observation>;
using Rows = std::vector<Index>;

/// Keeps a system solvable when a cell is empty, or is emptied. No figure of such a cell is used.
constexpr double kRidge = 1e-9;
/// A standard error this small beside the means is what rounding leaves of none.
constexpr double kNoError = 1e-9;

/// The rows that the jackknife leaves out together.
struct Groups {
  std::vector<Rows> subjects;  ///< Two who met only each other count as one.
  std::vector<Rows> pairs;     ///< Whose rows stand in two of those.
};

Groups groupsOf(const Observations& all) {
  std::map<std::size_t, Rows> bySubject;
  std::map<std::pair<std::size_t, std::size_t>, Rows> byPair;
  for (Index row = 0; const Observation& one : all) {
    bySubject[one.subject].push_back(row);
    if (one.partner) {
      bySubject[*one.partner].push_back(row);
      byPair[std::minmax(one.subject, *one.partner)].push_back(row);
    }
    ++row;
  }
  Groups groups;
  for (auto& [pair, rows] : byPair) {
    // The group of someone who has only this pair's rows cancels against the pair's.
    const auto [first, second] = pair;
    if (bySubject[second] == rows)
      bySubject.erase(second);
    else if (bySubject[first] == rows)
      bySubject.erase(first);
    else
      groups.pairs.push_back(std::move(rows));
  }
  for (auto& [subject, rows] : bySubject) groups.subjects.push_back(std::move(rows));
  return groups;
}

/// A column for each cell, and then the blocks' columns. The effects of blocks that are linked by
/// shared cells sum to nothing, so a factor that varies with the block keeps its own effect.
MatrixXd designOf(const Observations& all, std::size_t cells) {
  std::map<std::size_t, std::size_t> blocks;
  for (const Observation& one : all) blocks.try_emplace(one.block, cells + blocks.size());
  boost::disjoint_sets_with_storage<> linked(cells + blocks.size());
  for (const Observation& one : all) linked.union_set(one.cell, blocks[one.block]);
  std::map<std::size_t, std::size_t> firstOfSet;
  std::vector<std::pair<std::size_t, std::size_t>> againstFirst;
  for (const auto& [block, node] : blocks)
    if (const auto [first, isNew] = firstOfSet.try_emplace(linked.find_set(node), block); !isNew)
      againstFirst.emplace_back(block, first->second);

  MatrixXd design =
      MatrixXd::Zero(std::ssize(all), static_cast<Index>(cells + againstFirst.size()));
  for (Index row = 0; const Observation& one : all) {
    const double weight = std::sqrt(one.value.count);
    design(row, static_cast<Index>(one.cell)) = weight;
    for (auto column = static_cast<Index>(cells); const auto& [block, first] : againstFirst)
      design(row, column++) = one.block == block ? weight : one.block == first ? -weight : 0;
    ++row;
  }
  return design;
}

/// Welch and Satterthwaite's degrees of freedom, if all subjects vary alike. A small cell brings
/// most of the error, and so leaves few. Every cell with a weight must have two subjects.
std::uint64_t freedomOf(const std::vector<double>& weights, const std::vector<double>& subjects) {
  double variance = 0;
  double doubt = 0;
  for (std::size_t cell = 0; cell < weights.size(); ++cell) {
    if (weights[cell] == 0) continue;
    const double part = weights[cell] * weights[cell] / subjects[cell];
    variance += part;
    doubt += part * part / (subjects[cell] - 1);
  }
  constexpr double kRounding = 1e-9;
  return static_cast<std::uint64_t>(variance * variance / doubt + kRounding);
}

}  // namespace

struct CellMeans::Fit {
  Fit(const Observations& all, std::size_t cells) : counts(cells), subjectsIn(cells), alone(cells) {
    const MatrixXd design = designOf(all, cells);
    VectorXd values(design.rows());
    std::vector<std::size_t> sizes(cells);
    for (Index row = 0; const Observation& one : all) {
      values(row++) = one.value.sum / std::sqrt(one.value.count);
      counts[one.cell] += one.value.count;
      ++sizes[one.cell];
    }
    // LDLT gives an empty cell's column the coefficient 0.
    MatrixXd influence(design.cols(), design.rows());
    // Eigen's solver binds a null reference when it is given no rows.
    if (!all.empty()) influence = (design.transpose() * design).ldlt().solve(design.transpose());
    coefficients = influence * values;
    const VectorXd residuals = values - design * coefficients;

    // How the coefficients move when a group is left out, by Woodbury's identity.
    const auto shifts = [&](const std::vector<Rows>& groups) {
      MatrixXd each(design.cols(), std::ssize(groups));
      for (Index at = 0; const Rows& rows : groups) {
        const MatrixXd own = influence(Eigen::indexing::all, rows);
        MatrixXd rest = -MatrixXd(design(rows, Eigen::indexing::all)) * own;
        rest.diagonal().array() += 1 + kRidge;
        each.col(at++) = own * rest.ldlt().solve(VectorXd(residuals(rows)));
      }
      return each;
    };
    const Groups groups = groupsOf(all);
    bySubject = shifts(groups.subjects);
    byPair = shifts(groups.pairs);
    for (const Rows& rows : groups.subjects) {
      std::map<std::size_t, std::size_t>& held = cellsOfSubjects.emplace_back();
      for (const Index row : rows) ++held[all[static_cast<std::size_t>(row)].cell];
      for (const auto& [cell, size] : held) {
        ++subjectsIn[cell];
        alone[cell] = alone[cell] || size == sizes[cell];
      }
    }
  }

  Estimate contrast(const std::vector<double>& weights) const;

  VectorXd coefficients;
  MatrixXd bySubject;
  MatrixXd byPair;
  std::vector<double> counts;
  std::vector<double> subjectsIn;
  std::vector<bool> alone;
  std::vector<std::map<std::size_t, std::size_t>> cellsOfSubjects;  ///< With their rows in each.
};

CellMeans::CellMeans(std::vector<Observation> observations, std::size_t cells) {
  std::erase_if(observations, [](const Observation& one) { return one.value.count == 0; });
  // A block of one subject would fit them exactly, and hide their part in the error.
  std::map<std::size_t, std::set<std::size_t>> subjectsByBlock;
  for (const Observation& one : observations) subjectsByBlock[one.block].insert(one.subject);
  if (subjectsByBlock.size() > 1 &&
      std::ranges::all_of(subjectsByBlock, [](auto& block) { return block.second.size() > 1; }))
    adjusted_ = std::make_unique<const Fit>(observations, cells);
  for (Observation& one : observations) one.block = 0;
  plain_ = std::make_unique<const Fit>(observations, cells);
}

CellMeans::~CellMeans() = default;

Estimate CellMeans::mean(std::size_t cell) const {
  std::vector<double> weights(plain_->counts.size());
  weights[cell] = 1;
  return plain_->contrast(weights);
}

Estimate CellMeans::contrast(const std::vector<double>& weights) const {
  const Estimate plain = plain_->contrast(weights);
  // To cells that never varied, the blocks would only bring the noise of other cells.
  return !adjusted_ || plain.standardError == 0.0 ? plain : adjusted_->contrast(weights);
}

Estimate CellMeans::Fit::contrast(const std::vector<double>& weights) const {
  Estimate result;
  VectorXd along = VectorXd::Zero(coefficients.size());
  bool restsOnOne = false;
  for (std::size_t cell = 0; cell < weights.size(); ++cell) {
    if (weights[cell] == 0) continue;
    if (counts[cell] == 0) return {};
    along(static_cast<Index>(cell)) = weights[cell];
    result.count += counts[cell];
    restsOnOne = restsOnOne || alone[cell];
  }
  // Each separate group of subjects costs a degree of freedom. Cells that share them cost one.
  std::set<std::size_t> firstCells;
  for (const auto& held : cellsOfSubjects) {
    const auto first = std::ranges::find_if(held, [&](auto& in) { return weights[in.first] != 0; });
    if (first == held.end()) continue;
    ++result.clusters;
    firstCells.insert(first->first);
  }
  result.parameters = firstCells.size();
  const double noise = kNoError * coefficients.lpNorm<Eigen::Infinity>();
  const double value = along.dot(coefficients);
  result.value = std::abs(value) > noise ? value : 0;
  if (restsOnOne || result.clusters <= result.parameters) return result;
  result.parameters = result.clusters -
                      std::min(result.clusters - result.parameters, freedomOf(weights, subjectsIn));

  const double subjects = (bySubject.transpose() * along).squaredNorm();
  const double pairs = (byPair.transpose() * along).squaredNorm();
  const auto clusters = static_cast<double>(result.clusters);
  // No game is counted more than twice, so the correction takes at most half.
  const double error =
      std::sqrt(std::max(subjects - pairs, subjects / 2) * (clusters - 1) / clusters);
  result.standardError = error > noise ? error : 0;
  return result;
}

}  // namespace trails::analysis
