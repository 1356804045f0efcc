#include <gmock/gmock.h>

#include "lab/session/opening.h"
#include "lab/study/loaded_agents.h"
#include "lab/study/study_file.h"
#include "tests/lab/support/room.h"

namespace trails::lab {
namespace {

using namespace test;

TEST(ChangedAgents, ArePartnersStandInsAndTheCoachsReasoner) {
  const Study study = parseStudy(
      studyText(2, 1,
                "[matching]\nunmatched = 'agent'\nstand_in = 'purb'\n"
                "[defaults]\nboard = 'co-dependent'\n"
                "[[conditions]]\nname = 'a'\npartner = 'PAL:talk=true'\nwhat_to_do = true\n"
                "[[conditions]]\nname = 'b'\npartner = 'person'\n"),
      "s.toml");
  EXPECT_THAT(
      agentRevisions(study),
      testing::ElementsAre(testing::Key("pal"), testing::Key("planner"), testing::Key("purb")));
}

TEST(ChangedAgents, IncludeThoseWhoseTalkHasChanged) {
  const auto revisionOf = [](const std::string& spec) {
    return agentRevisions(parseStudy(studyText(2, 1, oneCondition(spec)), "s.toml")).at("fair");
  };
  EXPECT_EQ(revisionOf("fair:talk=false"), revisionOf("fair"));
  EXPECT_GT(revisionOf("fair:talk=true"), revisionOf("fair"));
}

TEST(ChangedAgents, IncludeADynamicCoach) {
  const auto revisionsOf = [](const std::string& coach) {
    return agentRevisions(parseStudy(
        studyText(2, 1, oneCondition("person", "chat = true\ncoach = '" + coach + "'")), "s.toml"));
  };
  EXPECT_THAT(revisionsOf("static"), testing::IsEmpty());
  EXPECT_THAT(revisionsOf("dynamic"), testing::ElementsAre(testing::Pair("coach", testing::Gt(1))));
}

TEST(ChangedAgents, StopAStudyThatHasBegunUnlessTheChangeIsRecorded) {
  const Study study = parseStudy(studyText(2, 1, oneCondition("fair")), "s.toml");
  Store store;
  const auto asAnotherReleaseLeftIt = [&] {
    StoreHeader header = prepareStore(store, study);
    header.agents["fair"] = 99;
    store.put(header);
  };
  asAnotherReleaseLeftIt();
  EXPECT_EQ(prepareStore(store, study).version(), 1) << "nobody has come yet";

  const std::string code = store.subjects(study)[0].code;
  store.put(Subject{
      .id = 1, .code = code, .condition = 0, .sequence = {0}, .language = "en", .seated = true});
  asAnotherReleaseLeftIt();
  EXPECT_THAT(inputErrorOf([&] { prepareStore(store, study); }),
              testing::HasSubstr("fair played differently"));
  const StoreHeader accepted = prepareStore(store, study, {.acceptChangedAgents = true});
  EXPECT_THAT(accepted.versions.at(1).changes, testing::ElementsAre("agent.fair"));
  EXPECT_EQ(prepareStore(store, study).version(), 2) << "it is asked once";
}

}  // namespace
}  // namespace trails::lab
