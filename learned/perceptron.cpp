#include "learned/perceptron.h"

#include <Eigen/Core>
#include <numeric>

#include "engine/random.h"
#include "learned/adam.h"

namespace trails {
namespace {

using Eigen::Index;
using Matrix = Eigen::MatrixXd;
using Vector = Eigen::VectorXd;
/// One row for each unit, with its bias first: the layout of Network.
using Layer = Eigen::Matrix<double, Eigen::Dynamic, Eigen::Dynamic, Eigen::RowMajor>;

constexpr Index kUnits = kHiddenUnits;
constexpr Index kBatchSize = 64;
constexpr int kMostEpochs = 200;
constexpr int kStepsBetweenChecks = 60;
constexpr int kChecksWithoutGain = 5;
constexpr double kLearningRate = 0.006;
/// The penalty on squared weights, for the whole dataset: it fades as the data grows.
constexpr double kDecay = 4;

/// Examples as columns, under a row of ones for the biases.
struct Batch {
  Matrix x;
  Index classes;
  std::vector<Index> labels;

  Batch(const Architecture& shape, const Dataset& examples)
      : x(static_cast<Index>(shape.inputs.size()) + 1, static_cast<Index>(examples.size())),
        classes(static_cast<Index>(shape.classes)) {
    for (const Example& example : examples) {
      const auto column = static_cast<Index>(labels.size());
      x(0, column) = 1;
      for (std::size_t i = 0; i < shape.inputs.size(); ++i)
        x(static_cast<Index>(i) + 1, column) = example.features[shape.inputs[i]];
      labels.push_back(static_cast<Index>(example.label));
    }
  }

  Batch(const Batch& whole, std::span<const Index> columns)
      : x(whole.x.rows(), static_cast<Index>(columns.size())), classes(whole.classes) {
    for (const Index column : columns) {
      x.col(static_cast<Index>(labels.size())) = whole.x.col(column);
      labels.push_back(whole.labels[static_cast<std::size_t>(column)]);
    }
  }
};

double evaluate(Activation activation, const double* parameters, const Batch& batch,
                double* gradient) {
  const Index width = batch.x.rows();
  const Index classes = batch.classes;
  const Index count = batch.x.cols();
  const Eigen::Map<const Layer> hidden(parameters, kUnits, width);
  const Eigen::Map<const Layer> output(parameters + hidden.size(), classes, kUnits + 1);

  Matrix units(kUnits + 1, count);
  units.row(0).setOnes();
  units.bottomRows(kUnits).noalias() = hidden * batch.x;
  if (activation == Activation::Rectifier) units = units.cwiseMax(0);
  Matrix error = output * units;
  double loss = 0;
  for (Index column = 0; column < count; ++column) {
    auto chances = error.col(column).array();
    chances = (chances - chances.maxCoeff()).exp();
    chances /= chances.sum();
    double& ofLabel = error(batch.labels[static_cast<std::size_t>(column)], column);
    loss -= std::log(ofLabel + 1e-300);
    ofLabel -= 1;
  }
  if (gradient) {
    error /= static_cast<double>(count);
    Matrix back = output.rightCols(kUnits).transpose() * error;
    if (activation == Activation::Rectifier)
      back.array() *= (units.bottomRows(kUnits).array() > 0).cast<double>();
    Eigen::Map<Layer>(gradient, kUnits, width).noalias() = back * batch.x.transpose();
    Eigen::Map<Layer>(gradient + hidden.size(), classes, kUnits + 1).noalias() =
        error * units.transpose();
  }
  return loss / static_cast<double>(count);
}

/// Inputs are centred and scaled for training, and that is then folded into the weights.
struct Scaling {
  Vector low, high, mean, spread;

  explicit Scaling(const Matrix& x)
      : low(x.rowwise().minCoeff()), high(x.rowwise().maxCoeff()), mean(x.rowwise().mean()) {
    spread = ((x.colwise() - mean).rowwise().squaredNorm() / static_cast<double>(x.cols()))
                 .cwiseSqrt()
                 .cwiseMax(0.05);
    mean(0) = 0;
    spread(0) = 1;
  }
  void apply(Matrix& x) const {
    for (Index column = 0; column < x.cols(); ++column)
      x.col(column) = (x.col(column).cwiseMax(low).cwiseMin(high) - mean).cwiseQuotient(spread);
  }
};

std::vector<float> floats(const double* first, Index count) {
  std::vector<float> rounded(static_cast<std::size_t>(count));
  std::transform(first, first + count, rounded.begin(),
                 [](double x) { return static_cast<float>(x); });
  return rounded;
}

Network toNetwork(const Architecture& shape, const Vector& parameters, const Scaling& scaling) {
  const Index width = scaling.mean.size();
  Layer hidden = Eigen::Map<const Layer>(parameters.data(), kUnits, width);
  Layer output = Eigen::Map<const Layer>(parameters.data() + hidden.size(),
                                         static_cast<Index>(shape.classes), kUnits + 1);
  hidden.array().rowwise() /= scaling.spread.transpose().array();
  hidden.col(0) -= (hidden * scaling.mean).eval();
  if (shape.activation == Activation::Linear) {
    // Each unit is lifted clear of zero, where a rectifier passes it unchanged.
    const Vector lift =
        hidden.cwiseAbs() * scaling.low.cwiseAbs().cwiseMax(scaling.high.cwiseAbs());
    hidden.col(0) += lift;
    output.col(0) -= (output.rightCols(kUnits) * lift).eval();
  }
  return {shape.inputs,
          static_cast<std::uint32_t>(shape.classes),
          floats(scaling.low.data() + 1, width - 1),
          floats(scaling.high.data() + 1, width - 1),
          floats(hidden.data(), hidden.size()),
          floats(output.data(), output.size())};
}

}  // namespace

double lossAndGradient(const Architecture& shape, std::span<const double> parameters,
                       const Dataset& examples, std::span<double> gradient) {
  return evaluate(shape.activation, parameters.data(), Batch(shape, examples), gradient.data());
}

Network fitNetwork(const Architecture& shape, const Dataset& training, const Dataset& validation,
                   std::uint64_t seed) {
  Batch taught(shape, training);
  Batch checked(shape, validation);
  const Scaling scaling(taught.x);
  scaling.apply(taught.x);
  scaling.apply(checked.x);

  Rng rng(seed);
  Vector parameters(static_cast<Index>(shape.parameterCount()));
  for (double& parameter : parameters) parameter = 0.15 * rng.normal();
  Vector gradient(parameters.size());
  Adam<double> adam(parameters.size(), 1e-8);
  // The running mean of the steps is steadier than the last of them.
  Vector averaged = parameters;
  Vector best = parameters;
  double bestLoss = HUGE_VAL;
  std::vector<Index> order(training.size());
  std::iota(order.begin(), order.end(), 0);

  for (int epoch = 0, steps = 0, stale = 0; epoch < kMostEpochs && stale < kChecksWithoutGain;
       ++epoch) {
    rng.shuffle(order);
    for (std::span<const Index> left = order; !left.empty(); ++steps) {
      const std::size_t size = std::min<std::size_t>(kBatchSize, left.size());
      evaluate(shape.activation, parameters.data(), Batch(taught, left.first(size)),
               gradient.data());
      gradient += kDecay / static_cast<double>(order.size()) * parameters;
      adam.step(parameters.array(), gradient.array(), kLearningRate);
      averaged += 0.03 * (parameters - averaged);
      left = left.subspan(size);
    }
    if (steps < kStepsBetweenChecks) continue;
    steps = 0;
    const double loss = evaluate(shape.activation, averaged.data(), checked, nullptr);
    stale = loss < bestLoss - 2e-4 ? 0 : stale + 1;
    if (loss >= bestLoss) continue;
    bestLoss = loss;
    best = averaged;
  }
  return toNetwork(shape, best, scaling);
}

}  // namespace trails
