#include <fmt/format.h>

#include <nlohmann/json.hpp>

#include "agents/learner/leagues.h"
#include "agents/sim/fit.h"
#include "agents/sim/recipe.h"
#include "engine/files.h"
#include "engine/record_format.h"
#include "engine/text.h"
#include "learned/training.h"
#include "ui/cli/command.h"
#include "ui/cli/terminal.h"

namespace trails::cli {
namespace {

struct TrainArguments {
  std::vector<std::filesystem::path> records;
  std::optional<std::filesystem::path> out;
  std::optional<std::uint64_t> seed;
  std::string profile = "us";
  int games = 400;
  int gamesACohort = 900;
  std::optional<int> plannerGames;
  bool shipped = false;
  bool shippedPlanner = false;
  bool fit = false;
  bool json = false;
};

std::vector<std::pair<std::string, Fit>> fitsOf(const ModelReport& report) {
  return {{"base_rate", report.baseRate},
          {"logistic", report.logistic},
          {"paper_features", report.paperFeatures},
          {"network", report.network}};
}

std::vector<std::string> namesOf(const FeatureSet& features) {
  std::vector<std::string> names;
  for (const Feature feature : features) names.emplace_back(name(feature));
  return names;
}

Json reportJson(const Trained& trained, const std::filesystem::path& file) {
  const Provenance& from = trained.model.provenance;
  Json json{{"file", file.string()},
            {"seed", from.seed},
            {"games", from.games},
            {"test_games", trained.testGames},
            {"simulated", from.simulated > 0},
            {"provenance", from.describe()},
            {"alpha", trained.model.alpha}};
  for (const ModelReport& report : trained.reports) {
    Json& entry = json["models"][report.name];
    entry = {{"training_rows", report.trainingRows},
             {"test_rows", report.testRows},
             {"features", namesOf(report.features)}};
    for (const auto& [kind, fit] : fitsOf(report))
      entry[kind] = {{"log_loss", fit.logLoss},
                     {"squared_error", fit.squaredError},
                     {"calibration_error", fit.calibrationError}};
  }
  return json;
}

void printReport(const Trained& trained, const std::filesystem::path& file) {
  const PeopleModel& model = trained.model;
  fmt::print("{}: {}\nSeed {}, alpha {}. Fit on {} held-out games (lower is better):\n\n",
             printable(file.string()), model.provenance.describe(), model.provenance.seed,
             model.alpha, trained.testGames);
  std::vector<std::vector<std::string>> rows{
      {"model", "rows", "predictor", "log loss", "squared error", "calibration error"}};
  std::string notes;
  for (const ModelReport& report : trained.reports) {
    for (const auto& [kind, fit] : fitsOf(report))
      rows.push_back({report.name, std::to_string(report.testRows), kind,
                      fmt::format("{:.3f}", fit.logLoss), fmt::format("{:.3f}", fit.squaredError),
                      fmt::format("{:.3f}", fit.calibrationError)});
    notes += fmt::format("{} uses {}.\n", report.name, joined(namesOf(report.features), ", "));
    if (report.network.logLoss >= report.baseRate.logLoss)
      notes += fmt::format("Warning: {} does not beat the base rate. More games would help.\n",
                           report.name);
  }
  fmt::print("{}\n{}\n", formatTable(rows), notes);
}

Json saveModel(const Trained& trained, const std::filesystem::path& file, bool json) {
  writeFile(file, encode(trained.model));
  if (!json) printReport(trained, file);
  return reportJson(trained, file);
}

TrainingProgress trainingBar() { return progressTo("Training"); }

TrainingProgress plannerBar(bool honest) {
  return progressTo(honest ? "Training the honest planner" : "Training the planner");
}

Json trainShippedPlanner(const TrainArguments& arguments, std::uint64_t seed) {
  const auto games =
      static_cast<std::size_t>(arguments.plannerGames.value_or(learner::kShippedGames));
  Json report{{"seed", seed}, {"games", games}, {"simulated", true}};
  for (const bool honest : {true, false}) {
    const Policy policy = learner::trainShippedPolicy(honest, games, seed, plannerBar(honest));
    const std::filesystem::path file = *arguments.out / shippedPolicyFile(honest);
    writeFile(file, encode(policy));
    report["files"].push_back(file.string());
    if (!arguments.json)
      fmt::print("{}: {}, with seed {}\n", printable(file.string()), policy.provenance, seed);
  }
  return report;
}

Json saveModels(const sim::ShippedModels& models, const std::filesystem::path& folder, bool json) {
  Json reports;
  for (const auto& [name, trained] : models)
    reports[name] = saveModel(trained, folder / (name + ".model"), json);
  return reports;
}

Json trainOnRecords(const TrainArguments& arguments, const std::string& source,
                    std::uint64_t seed) {
  GameSample sample(seed);
  forEachRecord(arguments.records, Unfinished::Allow,
                [&](Record record) { sample.add(std::move(record)); });
  if (sample.gamesSeen() > sample.games().size() && !arguments.json)
    fmt::print("Learning from a random {} of the {} games.\n", sample.games().size(),
               sample.gamesSeen());
  Trained trained = trainPeopleModel(sample.games(), source, seed, trainingBar());
  const auto people = std::make_shared<const PeopleModel>(trained.model);
  const auto games = static_cast<std::size_t>(arguments.plannerGames.value_or(learner::kLabGames));
  for (const bool honest : {true, false})
    trained.model.policies.push_back(
        learner::trainPolicyFor(people, honest, games, plannerBar(honest)));
  Json report = saveModel(trained, *arguments.out, arguments.json);
  report["games_read"] = sample.gamesSeen();
  return report;
}

int train(const TrainArguments& arguments) {
  if (std::ranges::count(
          std::array{!arguments.records.empty(), arguments.shipped, arguments.shippedPlanner},
          true) != 1)
    throw InputError("give either records to learn from, or --shipped, or --shipped-planner");
  const std::uint64_t seed = arguments.seed.value_or(drawSeed());
  std::vector<std::string> sources;
  for (const std::filesystem::path& path : arguments.records) {
    if (std::filesystem::weakly_canonical(path) ==
        std::filesystem::weakly_canonical(*arguments.out))
      throw InputError(path, 0, "--out would overwrite the records");
    sources.push_back(std::filesystem::weakly_canonical(path).filename());
  }
  Json report;
  if (arguments.shipped) {
    std::filesystem::create_directories(*arguments.out);
    const sim::ShippedModels models = sim::trainShippedModels(profiles(), seed, trainingBar());
    report = saveModels(models, *arguments.out, arguments.json);
  } else if (arguments.shippedPlanner) {
    std::filesystem::create_directories(*arguments.out);
    report = trainShippedPlanner(arguments, seed);
  } else {
    report = trainOnRecords(arguments, clipped(joined(sources, ", "), 1000), seed);
  }
  if (arguments.json) printJson(report);
  return 0;
}

int simulate(const TrainArguments& arguments) {
  const std::uint64_t seed = arguments.seed.value_or(drawSeed());
  const auto games = static_cast<std::size_t>(arguments.games);
  const TrainingBoards boards = sim::trainingBoards();
  Profile profile = profileNamed(arguments.profile);
  if (arguments.fit) profile = fitProfile(profile, boards, games, seed);
  const std::vector<Record> records = simulateTrainingGames(profile, boards, games, seed);
  if (arguments.out) {
    std::string text;
    for (const Record& record : records) text += formatRecord(record);
    writeFile(*arguments.out, text);
  }
  const PerRole shown = meanReliability(records);
  if (arguments.json) {
    printJson({{"seed", seed},
               {"games", games},
               {"profile", profile.name},
               {"simulated", true},
               {"reliability", shown},
               {"published", profile.published},
               {"keeping", profile.keeping}});
    return 0;
  }
  std::vector<std::vector<std::string>> rows{
      {"role", "reliability", "published", "log odds of keeping"}};
  for (std::size_t role = 0; role < shown.size(); ++role)
    rows.push_back({std::string(kRoleNames[role]), fmt::format("{:.3f}", shown[role]),
                    fmt::format("{:.3f}", profile.published[role]),
                    fmt::format("{:.2f}", profile.keeping[role])});
  fmt::print("{} games of simulated people, profile {}, seed {}\n{}", games, profile.name, seed,
             formatTable(rows));
  return 0;
}

int fitPeople(const TrainArguments& arguments) {
  const std::uint64_t seed = arguments.seed.value_or(drawSeed());
  std::filesystem::create_directories(*arguments.out);
  const auto [cohorts, models] = sim::fitPeople(seed, trainingBar());
  const std::filesystem::path file = *arguments.out / sim::kCohortsFile;
  writeFile(file, cohorts.format());
  const Json reports = saveModels(models, *arguments.out, arguments.json);
  if (arguments.json)
    printJson({{"seed", seed}, {"simulated", true}, {"file", file.string()}, {"models", reports}});
  else
    fmt::print("{}: the simulated people, fitted with seed {}\n", printable(file.string()), seed);
  return 0;
}

int checkPeople(const TrainArguments& arguments) {
  const std::uint64_t seed = arguments.seed.value_or(drawSeed());
  Json json{{"seed", seed}, {"games", arguments.gamesACohort}, {"simulated", true}};
  std::vector<std::vector<std::string>> rows{{"source", "figure", "people", "simulated", "miss"}};
  for (const sim::Figure& figure :
       sim::shippedFigures(static_cast<std::size_t>(arguments.gamesACohort), seed)) {
    json["figures"].push_back({{"source", figure.source},
                               {"figure", figure.name},
                               {"people", figure.published},
                               {"simulated_people", figure.simulated}});
    rows.push_back({figure.source, figure.name, fmt::format("{:.3f}", figure.published),
                    fmt::format("{:.3f}", figure.simulated),
                    fmt::format("{:.3f}", figure.simulated - figure.published)});
  }
  if (arguments.json)
    printJson(json);
  else
    fmt::print(
        "Simulated people beside the figures that they were fitted to: {} games a cohort, seed "
        "{}\n{}",
        arguments.gamesACohort, seed, formatTable(rows));
  return 0;
}

const Registration kTrain([](Command trails) {
  static TrainArguments arguments;
  Command learn = trails.subcommand("train", "Learn the models of people that pal and planner use",
                                    "trails train records/ --out lab.model --seed 1");
  learn.option("records", arguments.records, "Record files, or folders of them");
  learn.option("--out", arguments.out, "The model file to write, for model=FILE").required();
  learn.flag("--shipped", arguments.shipped,
             "Rebuild the four shipped models from simulated people, into the folder --out");
  learn.flag("--shipped-planner", arguments.shippedPlanner,
             "Rebuild the planner's two shipped policies, into the folder --out");
  learn
      .option("--planner-games", arguments.plannerGames,
              fmt::format("Games that each of the planner's policies plays to learn ({}, or {} "
                          "for the shipped ones)",
                          learner::kLabGames, learner::kShippedGames))
      .range(1, 100'000'000);
  learn.seedOption(arguments.seed);
  learn.jsonFlag(arguments.json);
  learn.action([] { return train(arguments); });

  Command games = trails.subcommand(
      "simulate", "Play training games with simulated people and the paper's mix of partners",
      "trails simulate --profile us --games 400 --out games.jsonl");
  games.option("--profile", arguments.profile, "The population (us)")
      .choices({"us", "lebanon", "israel"});
  games.option("--games", arguments.games, "How many (400)").range(1, 50000);
  games.option("--out", arguments.out, "Write the records here");
  games.flag("--fit", arguments.fit, "First fit the profile afresh to its published reliabilities");
  games.seedOption(arguments.seed);
  games.jsonFlag(arguments.json);
  games.action([] { return simulate(arguments); });

  Command people = trails.subcommand(
      "people", "Set the simulated people beside the figures that they were fitted to",
      "trails people --seed 2");
  people.option("--games", arguments.gamesACohort, "Games for each cohort (900)").range(30, 50000);
  people.seedOption(arguments.seed);
  people.jsonFlag(arguments.json);
  people.action([] { return checkPeople(arguments); });

  Command fit = people.subcommand(
      "fit", "Fit the simulated people afresh, and train the shipped models on them",
      "trails people fit --seed 1 --out assets/models");
  fit.option("--out", arguments.out, "The folder for people.json and the four models").required();
  fit.seedOption(arguments.seed);
  fit.jsonFlag(arguments.json);
  fit.action([] { return fitPeople(arguments); });
});

}  // namespace
}  // namespace trails::cli
