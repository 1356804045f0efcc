// The coach's four steps, their training, and their files.

#include <gmock/gmock.h>

#include "coach/detect/features.h"
#include "coach/dialogue/corpus.h"
#include "coach/train/evaluation.h"
#include "coach/train/training.h"
#include "tests/coach/dialogues.h"
#include "tests/support/support.h"

namespace trails::coach {
namespace {

using test::inputErrorOf;
using test::saleJson;
using test::shippedCoach;
using testing::ElementsAre;
using testing::HasSubstr;
using enum Tactic;

Reading readingOf(const std::string& text, Domain domain = Domain::Game,
                  const std::string& previous = {}) {
  return shippedCoach().model.detector.readMessage(text, domain, shippedCoach().lists, previous);
}

std::vector<Dialogue> dialoguesIn(const std::string& json) {
  const test::TempFolder folder;
  return readDialogues({folder.write("data.json", json)});
}

std::filesystem::path fixture(const std::string& name) {
  return test::sourcePath("tests/fixtures/v1/" + name);
}

TEST(Tokens, SplitsWordsNumbersAndMarks) {
  EXPECT_THAT(tokenize("I’LL pay $1,200.50... OK?! :) 🙂"),
              ElementsAre("ill", "pay", "$", "1,200.50", ".", "ok", "?", "!", ":)", "🙂"));
  EXPECT_THAT(termsOf(tokenize("Trading two Yellows for 15"), {"yellow"}),
              ElementsAre("trade", "<few>", "<good>", "for", "<number>"));
}

TEST(WordLists, FindEachUseInOrder) {
  const auto find = [](const char* text) { return shippedCoach().lists.find(tokenize(text)); };
  EXPECT_THAT(find("Hello! Please, maybe thanks"),
              ElementsAre(Greeting, PleaseStart, Hedge, Gratitude));
  EXPECT_THAT(find("Send it please. Apologies"), ElementsAre(Please, Apology));
  EXPECT_THAT(find("for free of charge"), ElementsAre(SideOffer));
  EXPECT_THAT(find("this mayor"), ElementsAre());
}

TEST(WordLists, ALabsListsReplaceOnlyTheirNamesakes) {
  const WordLists lists(fixture("coach-words.toml"));
  EXPECT_THAT(lists.find(tokenize("Hi, maybe. By and LARGE, conceivably")),
              ElementsAre(Greeting, Hedge, Hedge));
  EXPECT_TRUE(lists.dominant(tokenize("So we decree")));
  EXPECT_FALSE(lists.dominant(tokenize("We decree and implore")));
}

TEST(WordLists, ABadFileIsRefusedWithItsCause) {
  const test::TempFolder folder;
  const auto errorFor = [&](const char* text) {
    return inputErrorOf([&] { const WordLists lists(folder.write("w.toml", text)); });
  };
  EXPECT_THAT(errorFor("version = 1\nhegde = []"), HasSubstr("hegde"));
  EXPECT_THAT(errorFor("version = 1\nhedge = [' - ']"), HasSubstr("holds no word"));
  EXPECT_THAT(errorFor("version = 2"), HasSubstr("version"));
}

TEST(Detector, MeteorMatchesAWorkedExample) {
  // Three matches in two chunks, with precision 3/4 and recall 3/6.
  const double mean = 10 * 0.75 * 0.5 / (0.5 + 9 * 0.75);
  EXPECT_NEAR(meteor({"a", "b", "x", "e"}, {"a", "b", "c", "d", "e", "f"}),
              mean * (1 - 0.5 * 8 / 27), 1e-12);
  EXPECT_EQ(meteor({}, {"a"}), 0);
}

TEST(Detector, FindsLearnedTacticsInLinesItWasNotTrainedOn) {
  EXPECT_TRUE(readingOf("I could give you 4 blue for 2 orange").tactics.has(Propose));
  EXPECT_TRUE(
      readingOf("I really need some purple to finish my route").tactics.has(CommunicateInterests));
  EXPECT_TRUE(readingOf("So which ones do you need?").tactics.has(AskPreferences));
  EXPECT_TRUE(readingOf("Would you take $85 for it?", Domain::Sale).tactics.has(Propose));
  EXPECT_TRUE(readingOf("No, there are no scratches", Domain::Sale, "Is it scratched?")
                  .tactics.has(AddressConcerns));
  EXPECT_EQ(readingOf("Hello there").tactics, TacticSet{Greeting});
}

TEST(Detector, FindsInterestsInALoneLineAndNotInAnyTalkOfSupplies) {
  const auto statesInterests = [](const char* text) {
    const Coach& coach = shippedCoach();
    return coach.model.detector.readAlone(text, coach.lists).tactics.has(CommunicateInterests);
  };
  for (const char* text : {"My son gets cold at night, so we need the firewood.",
                           "I really need some purple to finish my route",
                           "I need it for my kids because they have to walk to school."})
    EXPECT_TRUE(statesInterests(text)) << text;
  for (const char* text : {"Okay, I will take the water and the food, and the firewood is yours.",
                           "I hope that you and your family have a lovely trip to the lake!",
                           "I could give you 4 blue for 2 orange"})
    EXPECT_FALSE(statesInterests(text)) << text;
}

TEST(Detector, FindsInterestsWhateverCameBefore) {
  const sparse::Regression& regression = shippedCoach().model.detector.regression;
  Dialogue dialogue{.domain = Domain::Campsite};
  dialogue.say(kBuyer, "Why do you need it?");
  dialogue.say(kSeller, "For my dog");
  shippedCoach().read(dialogue);
  const Describer describer(dialogue, shippedCoach().model.detector.vectors);
  const std::vector<double> with = regression.chances(describer.ofContext(1));
  const std::vector<double> without = regression.chances({});
  std::size_t output = 0;
  for (const Tactic tactic : kLearnedTactics) {
    EXPECT_EQ(with[output] == without[output], tactic == CommunicateInterests) << name(tactic);
    ++output;
  }
}

TEST(Detector, FindsAProposalOfSuppliesInALoneLine) {
  const Coach& coach = shippedCoach();
  EXPECT_TRUE(coach.model.detector.readAlone("I take 2 water and you take 3 food.", coach.lists)
                  .tactics.has(Propose));
}

TEST(Detector, TellsEnglishFromOtherLanguages) {
  for (const char* text :
       {"Necesito dos fichas amarillas", "ich brauche zwei gelbe", "مرحبا", "אני צריך 3", "你好"})
    EXPECT_TRUE(readingOf(text).foreign) << text;
  for (const char* text : {"ok", "2 red?", "gimme teh yellow ones pls", "Samira", "🙂", ""})
    EXPECT_FALSE(readingOf(text).foreign) << text;
}

TEST(Detector, TakesAnyBytes) {
  EXPECT_TRUE(readingOf("").tactics.empty());
  EXPECT_TRUE(readingOf("\xff\xfe maybe \xc3").tactics.has(Hedge));
  EXPECT_TRUE(readingOf(std::string(100000, 'a') + " is it, thanks").tactics.has(Gratitude));
  Rng rng(1);
  for (int i = 0; i < 200; ++i) {
    std::string bytes(rng.index(60), ' ');
    for (char& byte : bytes) byte = static_cast<char>(rng.index(256));
    EXPECT_LE(readingOf(bytes).terms.size(), bytes.size());
  }
}

TEST(Detector, TheFirstProposalTurnsTheStageAndCreditsWhoWaited) {
  Dialogue dialogue;
  dialogue.say(kSeller, "Hello");
  dialogue.say(kBuyer, "Would you take $40?");
  dialogue.say(kSeller, "No");
  shippedCoach().read(dialogue);
  EXPECT_EQ(dialogue.turns[0].reading.stage, Stage::Opening);
  EXPECT_TRUE(dialogue.turns[0].reading.tactics.has(NotFirst));
  EXPECT_EQ(dialogue.turns[1].reading.stage, Stage::Bargaining);
  EXPECT_EQ(dialogue.turns[2].reading.stage, Stage::Bargaining);
  EXPECT_FALSE(dialogue.turns[2].reading.tactics.has(NotFirst));
}

TEST(Logistic, ReachesTheKnownOptimumAndIsPulledToItsPrior) {
  // With the feature 30 of 40 are positive, and without it 10 of 40.
  std::vector<sparse::Features> rows;
  sparse::Labels labels;
  for (int i = 0; i < 80; ++i) {
    rows.push_back(i < 40 ? sparse::Features{{7, 1}} : sparse::Features{});
    labels.emplace_back(i < 40 ? i % 4 != 0 : i % 4 == 0);
  }
  const sparse::Design design(rows, 1);
  const sparse::Weights free = design.fit(labels, 1e-6);
  EXPECT_NEAR(free[0], 2 * std::log(3), 0.01);
  EXPECT_NEAR(free[1], -std::log(3), 0.01);
  EXPECT_NEAR(design.fit(labels, 1e6, {{7, -1}})[0], -1, 0.001);
}

TEST(Metrics, MatchWorkedExamples) {
  PerTactic<Confusion> counts;
  counts[Hedge] = {8, 2, 2, 8};
  counts[Please] = {0, 0, 5, 15};
  EXPECT_DOUBLE_EQ(macroF1(counts, {Hedge, Please}), 0.4);
  EXPECT_DOUBLE_EQ(microF1(counts, {Hedge, Please}), 16.0 / 25);
  EXPECT_DOUBLE_EQ(counts[Please].majority(), 0.75);
  EXPECT_NEAR(bestThreshold({{0.1, false}, {0.2, false}, {0.4, true}, {0.9, true}}), 0.3, 0.002);
  EXPECT_EQ(bestThreshold({{0.9, false}}), kNever);

  std::vector<double> coins(400);
  std::fill_n(coins.begin(), 200, 1);
  const Interval mean = meanOf(coins);
  EXPECT_NEAR(mean.low, 0.5 - 1.96 * 0.025, 0.01);
  EXPECT_NEAR(mean.high, 0.5 + 1.96 * 0.025, 0.01);
}

TEST(Model, KnowsADialogueThatItSawInAnotherCopyOfTheCorpus) {
  Dialogue trained{.id = "C_0123456789abcdef0123456789abcdef"};
  Dialogue copy = trained;
  Dialogue another{.id = "C_fedcba9876543210fedcba9876543210"};
  trained.say(kBuyer, "Hi,  is it new? ");
  copy.say(kBuyer, "hi, is it new?");
  another.say(kBuyer, "hi, is it new?");
  const Model model{.seen = {identity(trained)}};
  EXPECT_TRUE(model.hasSeen(copy));
  EXPECT_FALSE(model.hasSeen(another));
}

TEST(Network, EveryGradientMatchesFiniteDifferences) {
  Rng rng(3);
  Network network = Network::random(
      {.words = 4, .wordUnits = 3, .tacticUnits = 2, .categories = 2, .categoryUnits = 2}, rng);
  for (float& value : network.parameters) value = static_cast<float>(0.5 * rng.normal());
  const Sequence sequence{
      .category = 1,
      .words = {0, 2, 3, 2, 1, 3},
      .steps = {{kBuyer, {}, true},
                {kBuyer, {Hedge}},
                {kBuyer, {Propose, Describe}},
                {kSeller, {}, true}},
      .queries = {{2, 1, {Hedge}, kAllTactics}, {5, 3, {Propose, Please}, kPaperTactics}}};

  for (const bool dropout : {false, true}) {
    const auto lossAndGradient = [&](sparse::Weights& gradient) {
      Rng masks(5);
      return network.backpropagate(sequence, gradient, dropout ? &masks : nullptr);
    };
    sparse::Weights gradient(network.parameters.size()), unused = gradient;
    lossAndGradient(gradient);
    int sizeable = 0;
    for (std::size_t i = 0; i < gradient.size(); ++i) {
      constexpr float kStep = 0.01F;
      const float value = network.parameters[i];
      network.parameters[i] = value + kStep;
      const double above = lossAndGradient(unused);
      network.parameters[i] = value - kStep;
      const double below = lossAndGradient(unused);
      network.parameters[i] = value;
      ASSERT_NEAR(gradient[i], (above - below) / (2 * kStep), 5e-4 + 0.005 * std::abs(gradient[i]))
          << i;
      sizeable += std::abs(gradient[i]) > 0.01 ? 1 : 0;
    }
    EXPECT_GT(sizeable, 300);
  }
}

TEST(Predictor, NeverSeesTheTurnThatItPredicts) {
  const Model& model = shippedCoach().model;
  Dialogue whole = dialoguesIn(
      "[" + saleJson("a", {"Hi", "Hello!", "How about $60?", "Sorry, $90."}, "null") + "]")[0];
  Dialogue start = whole;
  start.turns.resize(3);
  shippedCoach().read(whole);
  shippedCoach().read(start);
  for (const Predictor& predictor : model.predictors) {
    const Chances scored = predictor.eachTarget(whole, model.lexicon).back();
    const Chances live = predictor.next(start, kSeller, Domain::Sale, model.lexicon);
    for (const Tactic tactic : kAllTactics)
      EXPECT_NEAR(scored[tactic], live[tactic], 1e-5) << name(predictor.kind);
  }
}

TEST(Training, LearnsPlantedPatternsAndSurvivesItsFile) {
  const TrainingSettings settings{.seed = 1, .network = {.hidden = 32, .epochs = 30}};
  const std::string bytes =
      encode(train(dialoguesIn(test::plantedSales(200, 1)), WordLists(), settings));
  const Model model = decode(bytes, "planted");
  EXPECT_EQ(encode(model), bytes);

  const auto apologyF1 = [&](Predictor::Kind kind) {
    Confusion counts;
    for (Dialogue& dialogue : dialoguesIn(test::plantedSales(40, 2))) {
      model.detector.read(dialogue, shippedCoach().lists);
      counts += model.predictor(kind).score(dialogue, model.lexicon)[Apology];
    }
    return counts.f1();
  };
  EXPECT_GT(apologyF1(Predictor::Kind::Lstm), 0.95);
  // This baseline reads the last turn alone, and so cannot know.
  EXPECT_LT(apologyF1(Predictor::Kind::LogisticWords), 0.85);

  const PerTactic<double> gains =
      model.selectors[Domain::Sale].gains({}, kSeller, Stage::Bargaining);
  EXPECT_GT(gains[SideOffer], 0);
  EXPECT_LT(gains[Hedge], 0);
}

TEST(Training, TheSeedFixesTheModel) {
  const auto bytes = [](std::uint64_t seed) {
    return encode(train(dialoguesIn(test::plantedSales(40, 1)), WordLists(), {seed, {4, 1}}));
  };
  EXPECT_TRUE(bytes(1) == bytes(1));
  EXPECT_FALSE(bytes(1) == bytes(2));
}

TEST(Training, RefusesTooFewDialogues) {
  EXPECT_THAT(inputErrorOf([] { train(dialoguesIn(test::plantedSales(29, 1)), WordLists(), {}); }),
              HasSubstr("there are 29"));
}

TEST(Model, OpensVersionOneAndRefusesDamage) {
  const std::string bytes = test::contents(fixture("coach.model"));
  Model model = decode(bytes, "m");
  EXPECT_EQ(model.dialogues[Domain::Sale], 40);
  EXPECT_NE(inputErrorOf([&] { decode(bytes.substr(0, bytes.size() / 2), "m"); }), "no error");
  model.lexicon.words.terms.emplace_back("zebra");
  EXPECT_THAT(inputErrorOf([&] { decode(encode(model), "m"); }), HasSubstr("do not fit"));
}

TEST(Model, TheShippedOneHoldsSingleWordsOnly) {
  for (const std::string& term : shippedCoach().model.lexicon.words.terms)
    EXPECT_EQ(term.find_first_of(" 0123456789@"), std::string::npos) << term;
}

TEST(Corpus, ReadsUntidySales) {
  const std::vector<Dialogue> sales = dialoguesIn(
      "[" + saleJson("deal", {"Hi", "Yes"}, R"({"reward":1,"offer":{"price":80}})") + "," +
      saleJson("refused", {}, R"({"reward":0,"offer":{"price":80}})") + "," +
      saleJson("null", {"Hi"}, R"({"reward":1,"offer":null})") +
      R"(,{"uuid":"bare","scenario":null,"outcome":null,"events":[{"action":"quit","agent":0,"data":null},)"
      R"({"action":"Message","agent":1,"data":"Bye"}]}])");
  ASSERT_EQ(sales.size(), 4);
  EXPECT_EQ(sales[0].outcome[kSeller], 0.6);
  EXPECT_EQ(sales[0].listing, "Brass lamp. Tall, with a linen shade");
  EXPECT_EQ(sales[0].category, "furniture");
  EXPECT_FALSE(sales[1].outcome[kSeller] || sales[2].outcome[kSeller]);
  EXPECT_TRUE(sales[3].textOnly);
  EXPECT_EQ(sales[3].turns.at(0).event, 1);
  EXPECT_THAT(inputErrorOf([] { dialoguesIn(R"([{"turns":[]}])"); }), HasSubstr("chat_logs"));
}

TEST(Corpus, ReadsCampsitesWithTheirLabels) {
  const Dialogue dialogue = dialoguesIn(R"([{"dialogue_id":7,"chat_logs":[
      {"text":"My dog drinks a lot","id":"mturk_agent_2"},{"text":"Oh","id":"mturk_agent_1"},
      {"text":"Submit-Deal","id":"mturk_agent_1"},{"text":"Accept-Deal","id":"mturk_agent_2"}],
    "participant_info":{"mturk_agent_1":{"outcomes":{"points_scored":14}},"mturk_agent_2":{"outcomes":{"points_scored":22}}},
    "annotations":[["My dog drinks a lot","small-talk,other-need"]]}])")
                                .at(0);
  ASSERT_EQ(dialogue.turns.size(), 2);
  EXPECT_EQ(dialogue.turns[0].speaker, Seat::One);
  EXPECT_EQ(dialogue.turns[0].labels, TacticSet{CommunicateInterests});
  EXPECT_FALSE(dialogue.turns[1].labels);
  EXPECT_EQ(dialogue.outcome[Seat::One], 22);
}

TEST(Corpus, PutsLabelsOnTheirTurns) {
  std::vector<Dialogue> sales =
      dialoguesIn("[" + saleJson("lamp", {"Hi", "It is tall", "$5?"}, "null") + "]");
  EXPECT_EQ(applyLabels(fixture("coach-labels.toml"), sales), 1);
  EXPECT_EQ(sales[0].turns[0].labels, TacticSet());
  EXPECT_EQ(sales[0].turns[1].labels, TacticSet{Describe});
  sales[0].turns.pop_back();
  EXPECT_THAT(inputErrorOf([&] { applyLabels(fixture("coach-labels.toml"), sales); }),
              HasSubstr("no message at this place"));
}

TEST(Realiser, TakesTheClosestExampleAndTheTemplateForThePair) {
  const Phrasebook::Part phrases{.instructions = {{"Offer {give}.", {Propose}, {"give"}},
                                                  {"Soften.", {Hedge}},
                                                  {"Offer softly.", {Propose, Hedge}}},
                                 .examples = {{"Take {give}.", {Propose}, {"give"}},
                                              {"Maybe {give}?", {Propose, Hedge}, {"give"}},
                                              {"Maybe.", {Hedge}}}};
  const Facts facts{{"give", "2 red"}};
  const Wording both = realise({Hedge, Propose}, phrases, facts, {}).value();
  EXPECT_EQ(both.text(), "Offer softly.\nFor example: \"Maybe 2 red?\"");
  EXPECT_EQ(realise({Propose}, phrases, facts, {})->text(),
            "Offer 2 red.\nFor example: \"Take 2 red.\"");
  EXPECT_FALSE(realise({Propose}, phrases, {}, {})) << "a slot is empty";
  EXPECT_FALSE(realise({Hedge, Propose}, phrases, facts, {{both.text(), both.tactics}}))
      << "just advised";
  EXPECT_FALSE(realise({Hedge}, phrases, facts, {{"Soften.", {Hedge}}, {"Greet.", {Greeting}}}))
      << "said before";
}

TEST(Phrasebook, AddsNoShippedReasonToALabsOwnInstructions) {
  Phrasebook book;
  book.reasons[Tactic::Hedge] = "Shipped.";
  Phrasebook own;
  own.parts[Domain::Game].examples = {{"Maybe."}};
  book.replaceWith(own);
  EXPECT_EQ(book.reasons[Tactic::Hedge], "Shipped.");
  own.parts[Domain::Game].instructions = {{"Be soft."}};
  book.replaceWith(own);
  EXPECT_EQ(book.reasons[Tactic::Hedge], "");
}

TEST(Phrasebook, AMisspeltSlotIsRefused) {
  const test::TempFolder folder;
  const std::string file =
      folder.write("p.toml", "version = 1\n[[game.examples]]\ntactics = []\ntext = 'Take {gvie}'");
  EXPECT_THAT(inputErrorOf([&] { Phrasebook::read(file); }), HasSubstr("{gvie}"));
}

TEST(Phrasebook, TypingAGameExampleCountsAsFollowingIt) {
  for (const Dialogue& line : Phrasebook::shipped().labelledGameLines()) {
    const Turn& turn = line.turns.back();
    const TacticSet found =
        readingOf(turn.text, Domain::Game, line.turns.size() > 1 ? line.turns[0].text : "").tactics;
    EXPECT_THAT(names(*turn.labels - TacticSet{NotFirst} - found), ElementsAre()) << turn.text;
  }
}

TEST(Phrasebook, NeverAdvisesPersonalFactsInAGame) {
  for (const Phrase& phrase : shippedCoach().phrasebook.parts[Domain::Game].instructions)
    EXPECT_TRUE((phrase.tactics & TacticSet{Family, Friend}).empty()) << phrase.text;
}

TEST(Evaluation, RecomputesAStudyByBothRules) {
  const test::TempFolder folder;
  for (const std::string arm : {"no", "static", "dynamic"})
    folder.write("result_dialogs_" + arm + ".json",
                 "[" + saleJson("a", {}, R"({"reward":1,"offer":{"price":90}})") + "," +
                     saleJson("b", {}, R"({"reward":0})") + "]");
  const std::vector<ResultTable::Cell> row = userStudy(folder.path()).rows.at(2);
  EXPECT_DOUBLE_EQ(std::get<Interval>(row[2]).value, 0.4);
  EXPECT_DOUBLE_EQ(std::get<Interval>(row[4]).value, 0.8);
  EXPECT_DOUBLE_EQ(std::get<Interval>(row[5]).value, 0.5);
}

}  // namespace
}  // namespace trails::coach
