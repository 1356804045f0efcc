#include "learned/assessment.h"

#include <algorithm>
#include <cmath>

#include "learned/reputation.h"

namespace trails {
namespace {

Fit fitOf(std::size_t classes, const std::vector<Chances>& predicted, const Dataset& examples) {
  const auto valueOf = [&](std::size_t label) {
    return classes == kBinCount ? kBinValues[label] : static_cast<double>(label);
  };
  const auto count = static_cast<double>(examples.size());
  Fit fit;
  std::array<double, 10> gaps{};
  for (std::size_t i = 0; i < examples.size(); ++i) {
    double expected = 0;
    for (std::size_t c = 0; c < classes; ++c) expected += predicted[i][c] * valueOf(c);
    const double gap = expected - valueOf(examples[i].label);
    fit.logLoss -= std::log(predicted[i][examples[i].label]) / count;
    fit.squaredError += gap * gap / count;
    gaps[std::min<std::size_t>(9, static_cast<std::size_t>(10 * expected))] += gap;
  }
  for (const double gap : gaps) fit.calibrationError += std::abs(gap) / count;
  return fit;
}

}  // namespace

std::vector<Chances> predictions(const Network& network, const Dataset& examples) {
  std::vector<Features> rows(examples.size());
  std::ranges::transform(examples, rows.begin(), &Example::features);
  std::vector<Chances> chances(rows.size());
  network.predict(rows, chances);
  return chances;
}

Fit assess(const Network& network, const Dataset& examples) {
  return fitOf(network.classes, predictions(network, examples), examples);
}

Fit assessBaseRate(std::size_t classes, const Dataset& training, const Dataset& examples) {
  // One more of each class, so that one which never occurred does not have an infinite loss.
  const float share = 1 / static_cast<float>(training.size() + classes);
  Chances rates{};
  std::fill_n(rates.begin(), classes, share);
  for (const Example& example : training) rates[example.label] += share;
  return fitOf(classes, std::vector<Chances>(examples.size(), rates), examples);
}

}  // namespace trails
