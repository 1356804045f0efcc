#include "ui/cli/commands/people/model_report.h"

#include <fmt/format.h>

#include <nlohmann/json.hpp>

#include "engine/files.h"
#include "engine/text.h"
#include "ui/cli/terminal.h"

namespace trails::cli {
namespace {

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

}  // namespace

Json saveModel(const Trained& trained, const std::filesystem::path& file, bool json) {
  writeFile(file, encode(trained.model));
  if (!json) printReport(trained, file);
  return reportJson(trained, file);
}

Json saveModels(const sim::ShippedModels& models, const std::filesystem::path& folder, bool json) {
  Json reports;
  for (const auto& [name, trained] : models)
    reports[name] = saveModel(trained, folder / (name + ".model"), json);
  return reports;
}

}  // namespace trails::cli
