// `trails coach` and the seat at the terminal, as a user runs them.

#include <gmock/gmock.h>

#include "engine/record_format.h"
#include "tests/coach/dialogues.h"
#include "tests/support/support.h"

namespace trails {
namespace {

using test::runTrails;
using testing::HasSubstr;
using testing::Not;

Field jsonOf(const test::Run& run) {
  EXPECT_EQ(run.status, 0) << run.err;
  return Field::fromJson(run.out, "stdout");
}

TEST(Detect, AnswersEachLineWithALine) {
  const test::Run run = runTrails({"coach", "detect"},
                                  "\xEF\xBB\xBFMaybe\r\n\n\xff\xfe\n🙂\nno entiendo nada\nthanks");
  EXPECT_EQ(run.status, 0);
  EXPECT_EQ(run.out, R"({"tactics":["hedge"]}
{"tactics":[]}
{"tactics":[]}
{"tactics":["informal","positive"]}
{"tactics":[],"english":false}
{"tactics":["gratitude"]}
)");
}

TEST(Detect, RefusesAHugeLineAndReadsOn) {
  const test::Run run =
      runTrails({"coach", "detect"}, std::string((1 << 20) + 1, 'x') + "\nthanks\n");
  EXPECT_EQ(run.status, 2);
  EXPECT_THAT(run.err, HasSubstr("line 1: the line is longer than 1 MiB"));
  EXPECT_THAT(run.out, HasSubstr("}\n{\"tactics\":[\"gratitude\"]}\n"));
}

TEST(Read, AnswersEachLineWithItsActAndSides) {
  const test::Run run = runTrails({"coach", "read", "--colors", "Red, gray"},
                                  "\xEF\xBB\xBFmy 2 reds for some grey\r\n\n\xff deal\n");
  EXPECT_EQ(run.out, R"({"act":"offer","give":{"red":2},"get":{"gray":null},"acts":["offer"]}
{"act":"other","give":{},"get":{},"acts":[]}
{"act":"other","give":{},"get":{},"acts":[]}
)");
  EXPECT_EQ(runTrails({"coach", "read", "--colors", "red,,gray"}).status, 2);
}

TEST(Advise, CoachesASellerLive) {
  const std::vector<std::string> command{"coach",           "advise",     "--listing",
                                         "Road bike, $200", "--category", "bike"};
  EXPECT_THAT(
      runTrails(command, "Buyer: Hi, is it for sale?\nseller: Yes.\nbuyer: Would you take $120?\n")
          .out,
      HasSubstr("price of your own"));
  EXPECT_THAT(runTrails({"coach", "advise", "--coach", "static"}).out,
              HasSubstr("name the first price"));
  EXPECT_THAT(runTrails(command, "buyer: Hi\nwho said this").err, HasSubstr("line 2"));
}

TEST(Train, GivesAModelThatEvaluateTestsOnUnseenDialoguesOnly) {
  const test::TempFolder folder;
  const std::string seen = folder.write("seen.json", test::plantedSales(80, 1));
  const std::string unseen = folder.write("unseen.json", test::plantedSales(30, 2));
  const std::string model = folder / "own.model";
  EXPECT_EQ(jsonOf(runTrails({"coach", "train", seen, "--out", model, "--seed", "5", "--epochs",
                              "2", "--hidden", "8", "--json"}))["seed"]
                .natural(),
            5);

  const Field report =
      jsonOf(runTrails({"coach", "evaluate", seen, unseen, "--model", model, "--json"}));
  const Field counts = report["dialogues"]["rows"].items().at(0);
  EXPECT_EQ(counts["tested"].natural(), 30);
  EXPECT_EQ(counts["left_out_as_seen_in_training"].natural(), 80);
  EXPECT_GT(report["sale_selector"]["rows"].items().at(0)["accuracy"]["value"].real(0, 1), 0.9);
  EXPECT_THAT(runTrails({"coach", "evaluate", seen, "--model", model}).err,
              HasSubstr("nothing can be measured"));
  EXPECT_THAT(runTrails({"coach", "advise", unseen, "--model", model, "--predictor", "lstm",
                         "--examples", seen})
                  .out,
              HasSubstr("I can deliver.\""));
}

TEST(Train, LearnsFromGameRecordsAndSaysWhoWasSimulated) {
  const test::TempFolder folder;
  for (int seed = 0; seed < 50; ++seed)
    ASSERT_EQ(runTrails({"play", "--agents", "sim:talk=true", "sim:talk=true", "--seed",
                         std::to_string(seed), "--record", folder / fmt::format("{}.jsonl", seed)})
                  .status,
              0);
  const std::string model = folder / "games.model";
  const test::Run run = runTrails({"coach", "train", folder.path(), "--out", model, "--seed", "1",
                                   "--epochs", "1", "--hidden", "8"});
  EXPECT_THAT(run.out, HasSubstr("with simulated people")) << run.err;
  EXPECT_THAT(runTrails({"coach", "evaluate", folder.path(), "--model", model}).out,
              HasSubstr("games: predicting success (with simulated people)"));
  EXPECT_THAT(runTrails({"coach", "advise", folder.path(), "--model", model}).out,
              HasSubstr("coach:"));
}

test::Run sit(const std::string& typed, const std::string& record,
              const std::vector<std::string>& more = {}) {
  std::vector<std::string> command{"play",   "--agents", "human",    "fair",
                                   "--seed", "1",        "--record", record};
  command.insert(command.end(), more.begin(), more.end());
  return runTrails(command, typed);
}

TEST(Human, PlaysChatsAndIsCoachedToTheEnd) {
  const test::TempFolder folder;
  const test::Run run =
      sit("say Hi! I need 3 yellow\nOFFER 2 gray, 1g for 3 Yellows\nsend promised\nstay\n"
          "reject\npass\n\nstay\npass\nquit\n",
          folder / "game.jsonl", {"--coach", "dynamic"});
  ASSERT_EQ(run.status, 0) << run.err;
  EXPECT_THAT(run.out, HasSubstr("seat 0 offers 3 gray for 3 yellow"));
  EXPECT_THAT(run.out, HasSubstr("coach:"));
  EXPECT_THAT(run.out, HasSubstr("The turning point"));
  EXPECT_EQ(readRecord(folder / "game.jsonl").header.kinds[Seat::Zero], PlayerKind::Person);
  const Field debrief = jsonOf(runTrails({"coach", "review", folder / "game.jsonl", "--json"}));
  EXPECT_GT(debrief["score"].integer(0, 999), debrief["starting_score"].integer(0, 999));
  EXPECT_TRUE(debrief["advice"].items().at(0)["followed"].boolean());
  EXPECT_EQ(debrief["turning_point"]["kind"].text(), "breakthrough");
  const auto handOut = [&](const char* file) {
    return runTrails({"coach", "review", folder / "game.jsonl", "--html", folder / file}).status;
  };
  EXPECT_EQ(handOut("review.html"), 0);
  EXPECT_THAT(test::contents(folder / "review.html"), HasSubstr("<svg"));
  EXPECT_EQ(handOut("game.jsonl"), 2);
}

TEST(Human, AMistakeCostsNothingAndTheEndOfInputAbortsTheGame) {
  const test::TempFolder folder;
  const test::Run run =
      sit("offer 99 gray for 1 yellow\noffer 1 mauve for nothing\noffer 2 gray\naccept\nno "
          "way!\nfollow\n"
          "offer 99999 gray for nothing\nstep 40 1\nsay \x1b[2Jhi\n",
          folder / "game.jsonl", {"--json"});
  EXPECT_EQ(jsonOf(run)["reason"].text(), "aborted");
  for (const char* reason : {"\"mauve\" is not a colour", "WHAT YOU GIVE", "not now",
                             "not a command", "has not said", "that many", "on the board"})
    EXPECT_THAT(run.err, HasSubstr(reason));
  EXPECT_THAT(run.err, Not(HasSubstr("\x1b")));
  EXPECT_EQ(readRecord(folder / "game.jsonl").events.size(), 2) << "the chat and the end";
}

TEST(Human, IsToldHowToMendAnOffer) {
  const test::TempFolder folder;
  EXPECT_THAT(sit("offer 8 gray for 1 yellow\n", folder / "short.jsonl").out,
              HasSubstr("you do not hold those chips. You hold 9 blue, 7 gray, 8 red"));
  EXPECT_THAT(sit("give 2 gray for 2 yellow\n", folder / "verb.jsonl").out,
              HasSubstr("WHAT YOU GIVE"));
  EXPECT_THAT(sit("2g for 2y\n", folder / "bare.jsonl").out, HasSubstr("WHAT YOU GIVE"));
}

TEST(Human, CanFollowToTheEndAndAskOnTheWay) {
  const test::TempFolder folder;
  std::string typed = "Why?\nwhat if I offer 3 gray for 1 yellow?\nwhat if 3 gray\n";
  for (int decision = 0; decision < 200; ++decision) typed += "follow\n";
  const test::Run run = sit(typed, folder / "game.jsonl", {"--what-to-do"});
  EXPECT_THAT(run.out, HasSubstr("what if WHAT YOU GIVE"));
  EXPECT_THAT(run.out, Not(HasSubstr("has not said")));
  const std::string record = test::contents(folder / "game.jsonl");
  EXPECT_THAT(record, HasSubstr(R"("topic":"why")"));
  EXPECT_THAT(record,
              HasSubstr(R"("topic":"what_if","offer":{"give":{"gray":3},"get":{"yellow":1}})"));
  EXPECT_THAT(record, Not(HasSubstr("aborted")));
  EXPECT_THAT(record, Not(HasSubstr(R"("followed":false)")));
}

TEST(Human, GetsNoFiguresForAnOfferOnceTheTalksAreOver) {
  const test::TempFolder folder;
  const test::Run run = sit("offer 3 gray for 3 yellow\nwhat if 1 gray for 1 yellow\n",
                            folder / "game.jsonl", {"--what-to-do"});
  EXPECT_THAT(run.out, HasSubstr("the talks of this round are over"));
  EXPECT_THAT(test::contents(folder / "game.jsonl"), Not(HasSubstr("what_if")));
}

TEST(Human, CanFollowAdviceAndNeverSeesThePartners) {
  const test::TempFolder folder;
  sit("follow\n", folder / "own.jsonl", {"--what-to-do"});
  EXPECT_THAT(test::contents(folder / "own.jsonl"), HasSubstr("\"followed\":true"));

  const test::Run run =
      sit("pass\n", folder / "other.jsonl", {"--coach", "static", "--coach-seat", "1"});
  EXPECT_THAT(test::contents(folder / "other.jsonl"), HasSubstr("first offer"));
  EXPECT_THAT(run.out, Not(HasSubstr("first offer")));
}

}  // namespace
}  // namespace trails
