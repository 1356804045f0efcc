#pragma once

#include <functional>
#include <string>
#include <vector>

#include "engine/random.h"
#include "learned/assessment.h"
#include "learned/people_model.h"

namespace trails {

inline constexpr std::size_t kFewestGames = 30;

/// One network's fit on the test games, which played no part in fitting or choosing it.
struct ModelReport {
  std::string name;
  std::size_t trainingRows = 0;
  std::size_t testRows = 0;
  FeatureSet features;
  Fit baseRate;
  Fit logistic;
  Fit paperFeatures;  ///< A network on the paper's features alone.
  Fit network;
};

struct Trained {
  PeopleModel model;
  std::size_t testGames = 0;
  std::vector<ModelReport> reports;  ///< Accept, transfer, goal, pays.
};

/// Keeps the games that people played, or an even random sample of them if they are more than
/// networks of this size gain from, so that memory does not grow with their number.
class GameSample {
 public:
  static constexpr std::size_t kMostGames = 8000;

  explicit GameSample(std::uint64_t seed) : rng_(deriveSeed(seed, "sample")) {}

  void add(Record record);
  const std::vector<Record>& games() const { return games_; }
  std::size_t gamesSeen() const { return seen_; }  ///< With a person in them.

 private:
  Rng rng_;
  std::vector<Record> games_;
  std::size_t seen_ = 0;
};

/// Hears how many of the steps are done. It is called by one thread at a time.
using TrainingProgress = std::function<void(std::uint64_t done, std::uint64_t total)>;

/// Learns from the seats of people and simulated people. Whole games go to training (70%),
/// validation (15%) and test (15%). Throws InputError if they are too few.
Trained trainPeopleModel(const std::vector<Record>& records, const std::string& source,
                         std::uint64_t seed, const TrainingProgress& progress = {});

}  // namespace trails
