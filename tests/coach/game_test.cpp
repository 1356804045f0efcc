// The coach in a game: the advisor, and agents that talk.

#include <gmock/gmock.h>

#include <set>

#include "agents/match.h"
#include "agents/registry.h"
#include "boards/generator.h"
#include "boards/shipped.h"
#include "coach/game/situation.h"
#include "engine/record_format.h"
#include "engine/role.h"
#include "tests/coach/coached.h"
#include "tests/coach/dialogues.h"
#include "tests/support/support.h"

namespace trails::coach {
namespace {

using testing::HasSubstr;
using testing::IsEmpty;
using testing::Not;

TEST(Advisor, SaysNothingUnderNoneAndFourTipsOnceUnderStatic) {
  Coached none(loadCoach({}));
  playOut(none, 1);
  EXPECT_THAT(linesOf<Advice>(none.record.events), IsEmpty());

  Coached tips(loadCoach({.condition = Condition::Static}));
  playOut(tips, 1);
  const std::vector<Advice> advice = linesOf<Advice>(tips.record.events);
  ASSERT_EQ(advice.size(), 1);
  EXPECT_EQ(split(advice[0].text, '\n').size(), 4);
}

TEST(Advisor, RecordsWhetherWordingWasFollowed) {
  for (const bool follows : {true, false}) {
    Coached game(dynamicCoach());
    game.table.chat(kPartner, "Which chips are you after?");
    const Advice advice = linesOf<Advice>(game.consult()).at(0);
    EXPECT_THAT(advice.tactics, testing::Contains("address_concerns"));
    EXPECT_THAT(game.consult(), IsEmpty());

    if (follows) game.table.chat(kMe, split(advice.text, '"').at(1));
    game.table.act(kMe, Pass{});
    game.table.act(kPartner, Pass{});
    for (const Action& action : {Action(Transfer{}), Action(Move{})})
      for (const Seat seat : kSeats) game.table.act(seat, action);
    EXPECT_THAT(linesOf<Uptake>(game.consult()),
                testing::ElementsAre(Uptake{2, kMe, advice.id, follows}));
  }
}

TEST(Advisor, KeepsQuietWhileTheChatIsNotEnglish) {
  Coached game(dynamicCoach());
  game.table.chat(kPartner, "¿Qué fichas necesitas para llegar?");
  EXPECT_THAT(game.consult(), IsEmpty());
  game.table.chat(kPartner, "3?");
  EXPECT_THAT(game.consult(), IsEmpty());
  game.table.chat(kPartner, "Sorry, which chips do you need?");
  EXPECT_THAT(game.consult(), Not(IsEmpty()));
}

TEST(Advisor, LearnsNothingFromSealedChoicesOrThePartnersAdvice) {
  const CoachPtr coach = fullCoach();
  const auto adviceWhenPartnerSends = [&](int count) {
    Coached game(coach);
    game.table.act(kMe, Propose{game.swap()});
    game.table.act(kPartner, Respond{true});
    if (count > 0) game.table.note(Advice{1, kPartner, "Send it all.", 1, "send"});
    game.table.act(kPartner, Transfer{game.chips("yellow", count)},
                   count > 0 ? "Sent! Happy now?" : "");
    return game.consult();
  };
  EXPECT_THAT(adviceWhenPartnerSends(0), Not(IsEmpty()));
  EXPECT_TRUE(adviceWhenPartnerSends(0) == adviceWhenPartnerSends(3));
}

TEST(Advisor, RebuiltFromItsRecordCarriesOnAlike) {
  const CoachPtr coach = quickCoach();
  Coached game(coach);
  playOut(game, 4, [&] {
    const Record saved = parseRecord(formatRecord(game.record), "saved", Unfinished::Allow);
    const State now = game.table.game().state();
    const std::vector<Event> first = game.advisor.advise(now);
    EXPECT_TRUE(Advisor(coach, saved, kMe).advise(walk(saved).state()) == first);
    EXPECT_TRUE(game.advisor.advise(now) == first);
  });
  EXPECT_THAT(linesOf<Uptake>(game.record.events), Not(IsEmpty()));
}

/// From the likes of "2 red, 1 gray".
ChipSet chipsIn(const std::string& text, const Palette& palette) {
  return chat::chipsOf(chat::Reader(palette).read("I need " + text).get);
}

bool within(const Facts& facts, const char* slot, const ChipSet& held, const Palette& palette) {
  return !facts.contains(slot) || held.contains(chipsIn(facts.at(slot), palette));
}

/// Whether the chips take the seat to its goal, and would not with one fewer.
bool isJustEnough(const std::string& text, const View& view, Seat seat) {
  const ChipSet need = chipsIn(text, view.scenario().palette);
  return frees(view.state, seat, {{}, need}) && std::ranges::none_of(kColors, [&](Color color) {
           return need[color] > 0 && frees(view.state, seat, {{}, need - ChipSet(color, 1)});
         });
}

TEST(Advisor, NamesOnlyChipsThatAreHeldAndNeverRepeatsItsWording) {
  const CoachPtr wording = dynamicCoach();
  const CoachPtr both =
      loadCoach({.condition = Condition::Dynamic, .whatToDo = true, .reasoner = "pal"});
  std::size_t pieces = 0;
  for (std::uint64_t seed = 0; seed < 24; ++seed) {
    auto setup = generateBoard(static_cast<Dependence>(seed % 3), seed);
    setup.rules.binding = seed % 5 == 0;
    Coached game(seed % 4 == 0 ? both : wording, makeScenario(setup));
    playOut(game, seed, [&] {
      const View view = game.table.game().view(kMe);
      const Facts facts = factsOf(Transcript(game.record, kMe), view, {});
      for (const char* slot : {"give", "spare", "their_need", "asked"})
        EXPECT_TRUE(within(facts, slot, view.me().chips, setup.palette)) << slot;
      for (const char* slot : {"get", "need", "owed", "offered"})
        EXPECT_TRUE(within(facts, slot, view.partner().chips, setup.palette)) << slot;
      for (const char* slot : {"need", "their_need"})
        EXPECT_TRUE(!facts.contains(slot) ||
                    isJustEnough(facts.at(slot), view, slot[0] == 'n' ? kMe : kPartner))
            << slot;
      for (const Advice& advice : linesOf<Advice>(game.advisor.advise(view.state)))
        EXPECT_TRUE(!isAboutAction(advice) || advisedAction(advice, view)) << advice.text;
    });
    std::set<std::string> said;
    int count = 0;
    for (const Advice& advice : linesOf<Advice>(game.record.events)) {
      EXPECT_TRUE(said.insert(advice.text).second || !advice.reason.empty()) << advice.text;
      EXPECT_EQ(advice.id, ++count);
      EXPECT_THAT(advice.text, Not(HasSubstr("{")));
    }
    pieces += said.size();
  }
  EXPECT_GT(pieces, 50);
}

TEST(Advisor, CallsOnlyTheNeededPartOfAnOfferNeeded) {
  const Coached game(dynamicCoach());
  const Offer padded{game.chips("gray", 3) + game.chips("red", 2),
                     game.chips("yellow", 5) + game.chips("blue", 1)};
  const Facts facts = factsOf(Transcript(game.record, kMe), game.view(), Propose{padded});
  ASSERT_TRUE(facts.contains("frees_me") && facts.contains("frees_them"));
  EXPECT_EQ(facts.at("need"), "3 yellow");
  EXPECT_EQ(facts.at("their_need"), "3 gray");
  const Phrasebook::Part& phrases = dynamicCoach()->phrasebook.parts[Domain::Game];
  for (const auto* list : {&phrases.instructions, &phrases.examples})
    for (const Phrase& phrase : *list)
      for (const char* claim :
           {"{get} would get", "{give} would get", "{give} completes", "if I have {get}"})
        EXPECT_THAT(phrase.text, Not(HasSubstr(claim)));
}

TEST(Advisor, UsesALabsOwnExamples) {
  const CoachPtr coach =
      loadCoach({.examples = test::sourcePath("tests/fixtures/v1/coach-phrasebook.toml")});
  const Coached game(coach);
  const Facts facts = factsOf(Transcript(game.record, kMe), game.table.game().view(kMe), {});
  EXPECT_EQ(
      realise({Tactic::Propose}, coach->phrasebook.parts[Domain::Game], facts, {}).value().example,
      "Good morrow! My 3 gray for thy 3 yellow?");
}

TEST(Delivery, CountsChipsThatComeLate) {
  Coached game(dynamicCoach());
  game.trade(game.swap(), {game.swap().give, {}});
  game.trade({game.chips("red", 1), {}}, {{}, game.swap().get});
  const Delivery record = Transcript(game.record, kMe).delivery[kPartner];
  EXPECT_EQ(record.sent, 3);
  EXPECT_FALSE(record.poor() || record.brokeLast);
}

TEST(Delivery, IsPoorAfterTwoPromisesInARowOfWhichNothingCame) {
  Coached game(dynamicCoach());
  const Offer large{{}, game.chips("blue", 4)};
  const Offer small{{}, game.chips("blue", 1)};
  const auto poor = [&] { return Transcript(game.record, kMe).delivery[kPartner].poor(); };
  game.trade(large, large);
  game.trade(small, {});
  EXPECT_FALSE(poor());
  game.trade(small, {});
  EXPECT_TRUE(poor());
}

}  // namespace
}  // namespace trails::coach
