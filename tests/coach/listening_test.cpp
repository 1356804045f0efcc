// What the coach makes of the chat.

#include "coach/coach.h"
#include "engine/text.h"
#include "tests/coach/coached.h"
#include "tests/support/support.h"

namespace trails::coach {
namespace {

using testing::HasSubstr;
using testing::Not;
using testing::StartsWith;

TEST(Listening, ValuesAnOfferInWordsAndCanFillItIn) {
  for (const CoachPtr& coach : {fullCoach(), dynamicCoach()}) {
    for (const Seat speaker : kSeats) {
      Coached game(coach);
      game.consult();
      const Advice advice =
          game.after(speaker, speaker == kMe ? "I will give you 2 gray if you give me 3 yellow"
                                             : "three yellows for 2 grey?");
      const Offer deal{game.chips("gray", 2), game.chips("yellow", 3)};
      EXPECT_EQ(advice.offer, deal);
      // A reasoner may know of a better offer.
      EXPECT_EQ(advisedAction(advice, game.view()) == Action(Propose{deal}),
                !coach->settings.whatToDo || advice.reason == "worth_offering");
      EXPECT_THAT(advice.text,
                  HasSubstr("to " + std::to_string(game.view().state.scoreAfter(kMe, deal))));
    }
  }
}

TEST(Listening, HearsThatThePartnerHasTurnedDownAnOfferInWords) {
  Coached game(dynamicCoach());
  game.table.chat(kMe, "I will give you 2 gray if you give me 3 yellow");
  const Advice advice = game.after(kPartner, "No, I need 3 gray to reach the goal.");
  EXPECT_THAT(advice.text, HasSubstr("would take you to 185, but your partner says no"));
  EXPECT_FALSE(advisedAction(advice, game.view()));
}

TEST(Listening, TakesBackItsPraiseOnceThePartnerSaysNo) {
  for (const CoachPtr& coach : {fullCoach(), dynamicCoach()}) {
    for (const char* no :
         {"No, I need 3 gray to reach the goal.", "nope", "No, that is not enough for my 3 yellow.",
          "No, I prefer a smaller trade. We could trade my 2 yellow for your 2 gray."}) {
      Coached game(coach);
      game.consult();
      game.after(kMe, "2 gray for 3 yellow?");
      const Offer deal{game.chips("gray", 2), game.chips("yellow", 3)};
      EXPECT_NE(game.after(kPartner, no).offer, deal) << no;
      game.table.chat(kMe, "come on, 2 gray for 3 yellow");
      for (const Advice& advice : linesOf<Advice>(game.consult()))
        EXPECT_NE(advice.offer, deal) << no;
    }
  }
}

TEST(Listening, ValuesTermsThatTookSeveralLinesAndNotAGuess) {
  Coached game(dynamicCoach());
  game.table.chat(kPartner, "I can give you 3 yellow");
  game.table.chat(kMe, "And what would you like?");
  EXPECT_EQ(game.after(kPartner, "3 gray").offer,
            (Offer{game.chips("gray", 3), game.chips("yellow", 3)}));
  game.table.chat(kPartner, "2 red for 1 blue");
  for (const Advice& advice : linesOf<Advice>(game.consult())) EXPECT_FALSE(advice.offer);
}

TEST(Listening, WarnsOfTermsThatLoseOrCannotBeKept) {
  Coached game(dynamicCoach());
  const Advice poor = game.after(kPartner, "give me 5 red and you get 1 blue");
  EXPECT_EQ(poor.reason, "not_worth_offering");
  EXPECT_FALSE(advisedAction(poor, game.view()));
  EXPECT_THAT(game.after(kMe, "my 1 red for your 5 yellow").text, HasSubstr("expect a no"));
  EXPECT_THAT(game.after(kPartner, "my 9 yellow for your 1 red").text,
              HasSubstr("3 yellow more than your partner holds"));
}

TEST(Listening, TakesUpTermsInWordsOnItsNextTurn) {
  Coached game(fullCoach());
  game.table.act(kMe, Pass{});
  const Offer deal{game.chips("gray", 1), game.chips("yellow", 3)};
  EXPECT_EQ(game.after(kPartner, "my 3 yellow for your 1 gray").topic, topic::kHeard);
  game.table.act(kPartner, Propose{deal.flipped()});
  EXPECT_EQ(linesOf<Advice>(game.consult()).at(0).topic, topic::kAccept);
}

TEST(Listening, NotesWhenTheWordsAndTheOfferDiffer) {
  for (const int yellow : {1, 3}) {
    Coached game(fullCoach());
    game.table.act(kMe, Pass{});
    game.table.act(kPartner, Propose{{game.chips("yellow", yellow), game.chips("gray", 3)}},
                   "I give you 3 yellow for 3 gray");
    const std::string text = linesOf<Advice>(game.consult()).at(0).text;
    EXPECT_EQ(text.find("the chat said your 3 gray for their 3 yellow") != std::string::npos,
              yellow == 1)
        << text;
    EXPECT_TRUE(game.consult().empty());
  }
}

TEST(Listening, AnswersDoubtWithTheRecord) {
  Coached game(dynamicCoach());
  EXPECT_EQ(game.after(kPartner, "how do I know you wont just keep them?").reason,
            "doubted_untested");
  const Offer deal{game.chips("gray", 2), game.chips("yellow", 2)};
  game.trade(deal, {deal.give, {}});
  EXPECT_THAT(game.after(kPartner, "you lied to me, why should I trust you?").text,
              HasSubstr("you have sent 2 of 2 promised chips"));
  EXPECT_THAT(game.after(kMe, "you lied to me! where are my yellows??").text,
              StartsWith("Your partner has sent 0 of 2 promised chips"));
  game.trade(deal, {});
  EXPECT_THAT(game.after(kPartner, "liar").text, HasSubstr("with cause: you have sent 2 of 4"));
}

TEST(Listening, MeetsAThreatFromEitherSideWithTheScoreAsItStands) {
  for (const Seat speaker : kSeats) {
    Coached game(fullCoach());
    game.consult();
    const Advice advice = game.after(speaker, "send me your chips or I end the game, idiot");
    EXPECT_EQ(advice.reason, speaker == kMe ? "own_threat" : "threatened");
    EXPECT_THAT(advice.text,
                HasSubstr("would score " + std::to_string(game.view().state.score(kMe))));
    EXPECT_THAT(advice.text, Not(HasSubstr("Good news")));
  }
}

TEST(Listening, SaysWhatEachSideNeeds) {
  Coached game(dynamicCoach());
  EXPECT_THAT(game.after(kPartner, "what do you need?").text, HasSubstr("I need 3 yellow"));
  EXPECT_THAT(game.after(kMe, "and what do you need?").text, HasSubstr("with 3 gray your partner"));
}

TEST(Listening, AGruntIsNoAnswer) {
  for (const char* question : {"Which chips are you after?", "is this your first game?"}) {
    for (const std::string reply : {"hm", "lol whatever", "Yes, and I need 3 yellow"}) {
      Coached game(dynamicCoach());
      game.after(kPartner, question);
      game.table.chat(kMe, reply);
      game.trade({game.chips("red", 1), {}}, {});
      EXPECT_EQ(linesOf<Uptake>(game.consult()).at(0).followed, reply[0] == 'Y')
          << question << reply;
    }
  }
}

TEST(Languages, HebrewAndArabicLackNoSentence) {
  for (const char* language : {"he", "ar"}) {
    const Settings settings{.whatToDo = true, .language = language};
    EXPECT_THAT(staysEnglish(settings), testing::IsEmpty());
    Coached game(loadCoach(settings));
    const Advice advice = linesOf<Advice>(game.consult()).at(0);
    EXPECT_EQ(lowerCase(advice.text).find_first_of("aeiou{"), std::string::npos) << advice.text;
    EXPECT_TRUE(advisedAction(advice, game.view()));
  }
}

TEST(Languages, WhatStaysEnglishIsListed) {
  const Settings french{.condition = Condition::Dynamic,
                        .language = "fr",
                        .translations = test::sourcePath("tests/fixtures/v1/translations")};
  EXPECT_THAT(staysEnglish(french),
              testing::ElementsAre(HasSubstr("wording"), HasSubstr("advice.")));
}

}  // namespace
}  // namespace trails::coach
