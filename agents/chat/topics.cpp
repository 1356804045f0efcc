#include "agents/chat/topics.h"

namespace trails::chat {
namespace {

// Long patterns go on in the next line. NOLINTBEGIN(bugprone-suspicious-missing-comma)

/// What is asked only by a question.
Topic ofQuestion(const Words& words, const Terms& terms) {
  if (holdsAny(words, {"you _ bot|robot|human|person|computer|ai|real|machine", "who are you",
                       "your name"}))
    return Topic::Identity;
  if (holdsAny(words, {"how are you", "how is it going", "how is your day", "how are things"}))
    return Topic::Wellbeing;
  if (holdsAny(words, {"^ do|did you mean"})) return Topic::Check;
  if (holdsAny(words, {"why _ move|moving|moved|pass|passed|passing|stay|staying|waiting"}))
    return Topic::Play;
  if (holdsAny(words, {"why do|did|would|are|is|will|should|no|so|?|.", "^ why not ?|.", "how come",
                       "what is wrong"}))
    return Topic::Reason;
  if (terms.twoSided()) return Topic::None;
  if (terms.empty() && holdsAny(words, {"^ why"})) return Topic::Reason;
  if (holdsAny(words,
               {"what|which|many _ you _ need|want|after|missing|looking|like|lack|short",
                "you need|want anything|something", "what|which _ help|work _ you", "do you _ need",
                "^ you need", "can you _ reach|finish", "your plan|strategy"}))
    return Topic::Needs;
  if (holdsAny(words, {"what|which|many _ you _ have|got|hold|give|offer|spare", "do you have _ @",
                       "you got _ @", "you have|got any", "^ got any"}))
    return Topic::Holdings;
  if (holdsAny(words, {"your goal|target|flag", "where are you going|heading|headed", "how far",
                       "where do you _ go", "which way"}))
    return Topic::Goal;
  if (holdsAny(words, {"did|have you _ send|sent|pay|paid|keep|kept"})) return Topic::Delivery;
  if (holdsAny(words, {"will|did|are|would you _ move|moving|stay|staying"}))
    return Topic::Movement;
  if (!terms.empty()) return Topic::None;
  if (holdsAny(words,
               {"^ deal|ok|agreed|good|fair|well|yes ?", "is that|this|it _ ok|fine|fair|good",
                "do you agree|accept", "will|would you accept|agree", "what do you say|think",
                "have a deal", "that|it work", "how about it|that", "sound good"}))
    return Topic::Verdict;
  if (holdsAny(words, {"will|did|are|would you _ send|sending|pay|keep"})) return Topic::Intent;
  return Topic::None;
}

bool asksPrice(const Words& words, const Terms& terms) {
  if (terms.empty())
    return holdsAny(
        words, {"how much ?|.|for|do|would", "your|the|a price", "what _ i get", "in it for me",
                "what _ you _ for it|them|that|those", "what _ you _ in return"});
  return holdsAny(words, {"how much", "how many _ for", "price|cost", "what _ you _ for",
                          "what _ i _ for", "what would|will it take"});
}

/// What is asked of the trade in hand, or of one to come.
Topic ofBargaining(const Words& words) {
  if (holdsAny(words, {"lower|cheaper|discount|expensive|halfway|greedy|steep",
                       "too much|many|high", "do|any|anything|something better",
                       "better offer|deal|price", "for less", "is a lot", "in the middle"}))
    return Topic::Discount;
  if (holdsAny(words, {"at a time", "# by #", "step by step", "bit by bit", "half _ half|rest",
                       "start small|slow|slowly", "small|smaller|test trade|deal|steps",
                       "in _ steps|parts|stages|instalments|installments"}))
    return Topic::Instalments;
  if (holdsAny(words, {"make|give|send _ offer|proposal",
                       "your _ offer ?|.|,",
                       "any offer|ideas|idea",
                       "suggest|suggestion|suggestions|propose|proposal",
                       "something|anything else",
                       "want|like|ready|need|have to trade|deal",
                       "let us _ trade|deal|help|talk",
                       "shall|can|should we _ trade|deal|help",
                       "we should|could|can trade|deal|help",
                       "^ trade ?",
                       "cooperate|collaborate",
                       "work together",
                       "each other",
                       "another|second chance",
                       "help me",
                       "^ help .|?",
                       "need _ help",
                       "i am stuck",
                       "without you|your",
                       "we both|can _ win|gain|benefit|reach",
                       "what should i|we do|offer",
                       "the last|other #",
                       "the rest",
                       "give|pay|trade _ anything|everything|whatever"}))
    return Topic::Proposal;
  if (holdsAny(words, {"come on", "^ please .|?", "pretty please", "i really need",
                       "final|last offer", "or leave it"}))
    return Topic::Verdict;
  return Topic::None;
}

/// What is asked about the game itself.
Topic ofGame(const Words& words) {
  if (holdsAny(words, {"your score|points", "how many points", "who is winning|ahead"}))
    return Topic::Score;
  if (holdsAny(words, {"how many rounds|turns", "how long", "when do _ end"})) return Topic::Clock;
  if (holdsAny(words, {"how do _ work", "how do i|we play|move|send|win|offer|trade", "how to play",
                       "rules", "not understand|get _ game", "what happens",
                       "i am confused|lost|new", "no idea", "not know what|how"}))
    return Topic::Rules;
  if (holdsAny(words,
               {"whose|your|my turn", "hurry", "i am waiting", "your move .|?", "go on .|then"}))
    return Topic::Turn;
  if (holdsAny(words, {"hold|hang on", "#|a sec|second|moment|minute|min", "let me think|see|check",
                       "brb|thinking", "think about", "^ maybe .", "^ wait ."}))
    return Topic::Pause;
  if (holdsAny(words, {"you|anyone there|here ?|.", "still there|here"})) return Topic::Presence;
  if (holdsAny(words, {"^ what|huh|pardon ?|.", "^ how many ?|.", "what do you mean",
                       "not understand", "not get it", "say _ again", "repeat"}))
    return Topic::Repeat;
  if (holdsAny(words, {"bye|goodbye|gg", "good game", "well played", "see you"}))
    return Topic::Farewell;
  return Topic::None;
}

}  // namespace

Topic topicOf(const Words& words, bool question, const Terms& terms) {
  if (holdsAny(words, {"^ do not move|go|leave|finish|end|walk", "please do not move|go|leave|end",
                       "^ stay|wait here|there|put|where|still|for|please", "please stay|wait",
                       "can|could you _ stay|wait", "can|could you not move", "stop moving"}))
    return Topic::Stay;
  if (holdsAny(words, {"you|i send|pay|go _ first", "send your|mine|them first", "^ you first",
                       "after|once you _ send|pay", "who _ first"}))
    return Topic::Order;
  if (asksPrice(words, terms)) return Topic::Price;
  // These are more particular than a question's: "what is your best offer?", "can you go lower?".
  if (terms.empty())
    for (const Topic topic : {ofBargaining(words), ofGame(words)})
      if (topic != Topic::None) return topic;
  return question ? ofQuestion(words, terms) : Topic::None;
}

// NOLINTEND(bugprone-suspicious-missing-comma)

}  // namespace trails::chat
