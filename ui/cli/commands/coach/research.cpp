// `trails coach train`, `evaluate` and `trial`.

#include <fmt/format.h>

#include <nlohmann/json.hpp>

#include "coach/dialogue/corpus.h"
#include "coach/game/trial.h"
#include "coach/train/evaluation.h"
#include "coach/train/training.h"
#include "engine/files.h"
#include "engine/text.h"
#include "ui/cli/coaching.h"
#include "ui/cli/out_file.h"
#include "ui/cli/terminal.h"

namespace trails::cli {
namespace {

using coach::ResultTable;
using Paths = std::vector<std::filesystem::path>;

/// `json` holds whatever else the command reports.
void print(const std::vector<ResultTable>& tables, bool asJson, Json json = Json::object()) {
  std::vector<std::string> texts;
  for (const ResultTable& table : tables) {
    json[table.key] = toJson(table);
    texts.push_back(printable(table.title) + "\n" + formatTable(toText(table)) +
                    printable(table.note) + (table.note.empty() ? "" : "\n"));
  }
  if (asJson)
    printJson(json);
  else
    fmt::print("{}", joined(texts, "\n"));
}

Json withSeed(std::uint64_t seed) {
  Json json;
  json["seed"] = seed;
  return json;
}

struct Data {
  Paths paths;
  Paths labels;

  std::vector<coach::Dialogue> read() const {
    std::vector<coach::Dialogue> dialogues = coach::readDialogues(paths);
    coach::applyShippedLabels(dialogues);
    for (const std::filesystem::path& path : labels)
      if (coach::applyLabels(path, dialogues) == 0)
        throw InputError(path.string(), 0, "it names none of the dialogues");
    return dialogues;
  }
  Option addTo(Command command) {
    command.option("--labels", labels, "Files of tactic labels, besides the shipped ones");
    return command.option(
        "data", paths,
        "CraigslistBargain or CaSiNo files, game records (.jsonl), or folders of records");
  }
};

struct TrainArguments {
  Data data;
  std::filesystem::path out;
  std::filesystem::path words;
  coach::NetworkSettings network;
  std::optional<std::uint64_t> seed;
  bool json = false;
};

int train(const TrainArguments& arguments) {
  requirePlaceFor(arguments.out);
  requireApart(arguments.out, arguments.data.paths);
  const std::uint64_t seed = arguments.seed.value_or(drawSeed());
  coach::Model model;
  {
    ProgressBar bar("training");
    model = coach::train(arguments.data.read(), coach::WordLists(arguments.words),
                         {seed, arguments.network,
                          [&](std::size_t done, std::size_t total) { bar.update(done, total); }});
  }
  writeFile(arguments.out, coach::encode(model));

  ResultTable table{"predictors",
                    fmt::format("{} Seed {}.", model.provenance, seed),
                    {{"predictor", "predictor"}, {"development_f1", "development F1"}}};
  for (const coach::Predictor& predictor : model.predictors)
    table.rows.push_back({name(predictor.kind), predictor.developmentF1});
  table.note = fmt::format("Wrote {}, which uses {}. F1 is the mean of macro and micro.",
                           arguments.out.string(), name(model.chosen));
  Json json = withSeed(seed);
  json["predictor"] = name(model.chosen);
  print({table}, arguments.json, json);
  return 0;
}

struct EvaluateArguments {
  Data data;
  coach::Settings coach;
  std::optional<std::filesystem::path> study;
  bool json = false;
};

int evaluate(const EvaluateArguments& arguments) {
  if (arguments.data.paths.empty() && !arguments.study)
    throw InputError("name some dialogues to test on, or --study");
  std::vector<ResultTable> tables;
  if (!arguments.data.paths.empty())
    tables = coach::evaluate(coach::Coach(arguments.coach), arguments.data.read());
  if (arguments.study) tables.push_back(coach::userStudy(*arguments.study));
  print(tables, arguments.json);
  return 0;
}

struct TrialArguments {
  coach::Trial trial{.players = {"sim"},
                     .partners = {"sim"},
                     .scenarios = {"co-dependent", "one-sided"},
                     .games = 100};
  coach::Settings coach{.whatToDo = true};
  std::optional<std::uint64_t> seed;
  bool json = false;
};

int trial(const TrialArguments& arguments) {
  coach::Trial trial = arguments.trial;
  trial.seed = arguments.seed.value_or(drawSeed());
  std::vector<ResultTable> tables;
  {
    ProgressBar bar("playing");
    trial.progress = [&](std::size_t done, std::size_t total) { bar.update(done, total); };
    tables = coach::runTrial(coach::loadCoach(arguments.coach), trial);
  }
  print(tables, arguments.json, withSeed(trial.seed));
  return 0;
}

const Registration kTrain([](Command trails) {
  static TrainArguments arguments;
  Command command = coachCommand(trails).subcommand(
      "train", "Learn a coach from dialogues",
      "trails coach train dev.json casino_train.json study/records --out coach.model --seed 1");
  arguments.data.addTo(command).required();
  command.option("--out", arguments.out, "The model file to write").required();
  command.option("--words", arguments.words, "Word lists to use in place of the shipped ones");
  command.option("--hidden", arguments.network.hidden, "Units of the word LSTM (64)").range(1, 512);
  command.option("--epochs", arguments.network.epochs, "Passes over the dialogues (15)")
      .range(1, 1000);
  command.seedOption(arguments.seed);
  command.jsonFlag(arguments.json);
  command.action([] { return train(arguments); });
});

const Registration kEvaluate([](Command trails) {
  static EvaluateArguments arguments;
  Command command = coachCommand(trails).subcommand(
      "evaluate", "Measure a coach beside baselines and the paper's figures",
      "trails coach evaluate test.json casino_train.json --study coaching-study");
  arguments.data.addTo(command);
  command.option("--study", arguments.study,
                 "The folder of the paper's result_dialogs_*.json files");
  addCoachFiles(command, arguments.coach);
  command.jsonFlag(arguments.json);
  command.action([] { return evaluate(arguments); });
});

const Registration kTrial([](Command trails) {
  static TrialArguments arguments;
  Command command = coachCommand(trails).subcommand(
      "trial", "Measure what an agent gains by following what-to-do advice",
      "trails coach trial --player sim:profile=us --partner sim:profile=israel --games 100 --seed "
      "1");
  command.option("--player", arguments.trial.players, "Who is coached: one or more agents (sim)")
      .valueName("SPEC");
  command.option("--partner", arguments.trial.partners, "Who sits opposite each of them (sim)")
      .valueName("SPEC");
  command.option("--scenarios", arguments.trial.scenarios,
                 "Scenario files, shipped boards or generated:DESIGN (co-dependent one-sided)");
  command.option("--games", arguments.trial.games, "On each scenario in each seat (100)")
      .range(1, 1e6);
  command.flag("--always", arguments.trial.always,
               "Follow also where the coach keeps quiet, as `follow` does");
  addReasoner(command, arguments.coach);
  command.seedOption(arguments.seed);
  command.jsonFlag(arguments.json);
  command.action([] { return trial(arguments); });
});

}  // namespace
}  // namespace trails::cli
