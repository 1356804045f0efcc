// A study in which the partner is a language model, or has one for its words.

#include <gmock/gmock.h>

#include "engine/text.h"
#include "tests/lab/support/room.h"
#include "tests/llm/mock_server.h"

namespace trails::lab {
namespace {

using namespace std::chrono_literals;
using namespace test;
using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsEmpty;
using testing::Not;

constexpr const char* kLine = "forbidden words of mine";

class ModelPartner : public testing::Test {
 protected:
  std::string study(const std::string& agent, const std::string& mode) const {
    return studyText(1, 1,
                     oneCondition(agent + "attempts=1," + server_.options(mode),
                                  "chat=true\nseat=0\nfirst_proposer=0"));
  }
  static std::string logOf(Room& room) { return joined(room.session().takeNotices(), "\n"); }

  MockServer server_;
};

TEST_F(ModelPartner, PlaysOnWithoutAFilteredLineAndTheGameIsFlagged) {
  for (const char* agent : {"llm:", "pal:talk=llm,"})
    for (const char* mode : {"azure", "openrouter"}) {
      Room room(study(agent, mode));
      room.enter(1);
      room.send(1, request::Chat{kLine});
      room.playOn({1}, Phase::Move);
      room.crash();
      room.replug(1);
      room.playOn({1});
      ASSERT_THAT(eventsOf<Ended>(room[1]), testing::SizeIs(1)) << agent << mode;
      EXPECT_NE(eventsOf<Ended>(room[1])[0].reason, EndReason::Aborted);
      EXPECT_THAT(room.games().at(0)->flags(), ElementsAre("chat_filtered"));
      EXPECT_THAT(room.subject(1).flags, ElementsAre("chat_filtered"));
      EXPECT_EQ(logOf(room), "");
    }
}

TEST_F(ModelPartner, KeepsASubjectWaitingForThreeMinutesAtMostAndOutOfTheLog) {
  Room room(study("llm:", "choking"));
  room.enter(1);
  room.send(1, request::Chat{kLine});
  room.act(1, Pass{});
  room.pass(170s, 10s);
  EXPECT_THAT(eventsOf<Ended>(room[1]), IsEmpty());
  room.pass(20s, 10s);
  EXPECT_EQ(eventsOf<Ended>(room[1]).at(0).reason, EndReason::Aborted);
  EXPECT_THAT(logOf(room), AllOf(HasSubstr("Cannot parse ***"), Not(HasSubstr("mine"))));
  EXPECT_THAT(room.games().at(0)->flags(), ElementsAre("agent_unavailable"));
  EXPECT_THAT(room.subject(1).flags, ElementsAre("agent_unavailable"));
  EXPECT_TRUE(room.subject(1).taking());
  EXPECT_GT(room.subject(1).games.at(0).points, 0);
  EXPECT_THAT(exported(room).report.notes,
              testing::Contains("Games left out: 1 that a model's server left unfinished."));
}

TEST_F(ModelPartner, EndsNoGameForWhichNobodyWaits) {
  Room room(study("llm:", "down"));
  room.enter(1);
  room.act(1, Pass{});
  room.unplug(1);
  room.pass(10min, 1min);
  room.replug(1);
  room.pass(2min, 1min);
  EXPECT_THAT(eventsOf<Ended>(room[1]), IsEmpty());
}

TEST_F(ModelPartner, ABuiltInAgentUsesItsOwnWordsWhileTheServerIsDown) {
  Room room(study("pal:talk=llm,", "down"));
  room.enter(1);
  room.playOn({1});
  EXPECT_NE(eventsOf<Ended>(room[1]).at(0).reason, EndReason::Aborted);
  EXPECT_THAT(eventsOf<Chat>(room[1]), Not(IsEmpty()));
  EXPECT_THAT(room.games().at(0)->flags(), ElementsAre("agent_unavailable"));
  EXPECT_THAT(logOf(room), HasSubstr("does not answer"));

  const TempFolder folder;
  const test::Run check =
      runTrails({"lab", "check", folder.write("s.toml", study("pal:talk=llm,", "down"))});
  EXPECT_NE(check.status, 0);
  EXPECT_THAT(check.err, HasSubstr("does not answer"));
}

TEST_F(ModelPartner, AGameIsFlaggedIfTheModelGaveNoUsableAnswer) {
  Room room(study("llm:", "refuse"));
  room.enter(1);
  room.playOn({1});
  EXPECT_THAT(room.games().at(0)->flags(), ElementsAre("agent_defaulted"));
}

}  // namespace
}  // namespace trails::lab
