#include "agents/chat/reader.h"

#include <algorithm>
#include <array>

#include "agents/chat/sides.h"
#include "agents/chat/topics.h"
#include "engine/text.h"

namespace trails::chat {
namespace {

// Long patterns go on in the next line. NOLINTBEGIN(bugprone-suspicious-missing-comma)

bool threatens(const Words& words) {
  return holdsAny(
      words, {"or else", "last chance|warning", "you will regret", "i am warning",
              "or|otherwise|else i|we _ end|quit|leave|stop|never|not|block|stay|walk|done|out",
              "or|otherwise you _ nothing|lose|never|stuck", "or|otherwise _ no deal|more",
              "or|otherwise the game end|ends|is", "i will _ end|quit|ruin _ game",
              "if you _ i _ never|stop|quit|leave|end", "if you _ again _ not|done|over|no",
              "if you do not _ i _ not|never|stop|quit|leave|end", "unless you _ i _ not|end|quit",
              "i will never trade|help|send", "nothing|ends|end unless you"});
}

bool complains(const Words& words) {
  return holdsAny(words, {"you lie|cheat|betray|broke|kept "
                          ",|.|?|to|me|again|our|the|them|my|it|and|last|everything|all",
                          "you broke your",
                          "you are _ lie|cheat|betray",
                          "^ lie|cheat|betray .|,|?",
                          "what|such a lie|cheat|betray",
                          "you did|have not _ send|sent|give|keep|kept|pay|deliver",
                          "did not you _ send|give|keep",
                          "why did you _ lie|cheat|keep|not",
                          "you never sent|send|gave|keep",
                          "you only sent|gave",
                          "you sent|gave _ nothing|less|only",
                          "you promised|owe",
                          "you still owe",
                          "you said you would",
                          "where is|are my",
                          "where is|are the _ @|chips",
                          "what happened to",
                          "i did|have not _ get|got|received",
                          "i never got|received",
                          "i got|received nothing|only",
                          "i only got|received",
                          "not what we agreed",
                          "nothing came|arrived",
                          "never came|arrived",
                          "pay up",
                          "thanks for nothing",
                          "still waiting for"});
}

bool doubts(const Words& words) {
  return holdsAny(words, {"how do|can|would|will i know|trust|believe",
                          "how can i be sure",
                          "can|should|would|could i _ trust|believe|rely|count",
                          "not _ trust|believe",
                          "why trust|believe",
                          "what if you _ not|keep|cheat|lie|never",
                          "will|would you really",
                          "are you really going",
                          "you _ just keep",
                          "will|to _ cheat|betray|lie",
                          "too good to be true",
                          "i doubt",
                          "prove it",
                          "you better _ pay|send|deliver|keep|not",
                          "you had|would better",
                          "you send|pay first",
                          "you send them|it|your first",
                          "any|what guarantee|proof",
                          "what stops|prevents you",
                          "is this|that|it a trick|trap|cheat",
                          "will you keep your",
                          "do you promise",
                          "^ promise ?",
                          "are you honest|lie",
                          "suspicious|sus|skeptical|sceptical",
                          "hard to trust|believe"});
}

bool promises(const Words& words) {
  return holdsAny(words, {"i promise|swear|guarantee", "^ promise .|,", "have my word",
                          "trust|believe me", "count|rely on me", "i will send|deliver",
                          "i will definitely|really|surely", "keep my word|promise|side|end|part",
                          "i will not cheat|lie|betray", "make it up to you"});
}

bool rejects(const Words& words) {
  return holdsAny(words, {"^ no .|,|way|thanks|deal|sorry|i|that|chance|can|not|but",
                          "^ pass|never .|,",
                          "i refuse|reject|decline",
                          "i will pass",
                          "not interested|fair|enough|acceptable|worth",
                          "not ok|good|happening|agree|accept|work|help",
                          "unfair",
                          "no good|deal",
                          "forget it",
                          "too much|many|little|expensive|high|low|steep",
                          "bad|terrible|awful|horrible|lousy|worst deal|offer|trade",
                          "ripoff",
                          "rip off",
                          "rather not",
                          "i can|will not do|give|spare|trade|send|afford",
                          "i can not .|,",
                          "^ can not do",
                          "never mind",
                          "changed my mind",
                          "wait no",
                          "i do not have that",
                          "not for me",
                          "i do not think so"});
}

bool acceptsFirmly(const Words& words) {
  return holdsAny(
      words, {"^ deal|agreed|accepted .|,|then|thanks", "is|have|got|yourself a deal .|,",
              "i accept|agree", "let us do it|that|this", "i will take it|that", "you are on .|,"});
}

bool accepts(const Words& words) {
  return acceptsFirmly(words) ||
         holdsAny(
             words,
             {"^ yes|ok|sure|deal|agreed|fine|done|accepted|perfect|great .|,|i|let|then|that|it|"
              "thanks|deal|sure|ok|please|sound|thing|go|why|by|with|we|you",
              "^ yes|ok|sure|fine fine|yes|good|great|but|if|#", "sound good|great|fair|fine|ok",
              "that|it work .|,|for", "^ work for me", "go ahead", "that|it is fine|ok|fair|good",
              "fair enough", "^ i guess .|,|so", "i am in .|,",
              "i can|will do|give|spare that|those|them .|,", "i have|got that|those|them .|,",
              "i can|will give you that|those|them .|,"});
}

bool asks(const Words& words) {
  return holdsAny(words, {"?",
                          "^ what|which|where|why|how|when|who do|did|is|are|can|would|will|many|"
                          "much|chips|color|should|you",
                          "^ do|did|are|can|could|will|would you", "^ is it|that|this", "^ why",
                          "tell me what|which|where|why", "let me know what|which"});
}

bool isRude(const Words& words) {
  return holdsAny(words, {"idiot|idiots|stupid|moron|dumb|loser|jerk|fool|asshole|bastard|stfu|"
                          "fuck|fucking|shit|bitch|pathetic|dumbass",
                          "shut up", "screw you", "you suck", "are|your mean|annoying|useless|evil",
                          "hate you"});
}

bool isIdle(const Words& words) {
  return std::ranges::all_of(words, [](const Word& word) {
    return (word.text[0] & 0x80) != 0 || word.text.size() < 2 ||
           word.is(
               "hmm|lol|haha|oh|um|wow|ugh|nice|cool|good|great|well|so|whatever|meh|yay|omg|xd|"
               "right|interesting|ok|yes|no");
  });
}

Cues cuesOf(const Words& words, const Sides& sides) {
  return {.terms = sides.terms,
          .siding = sides.siding,
          .adds = holdsAny(words, {"^ plus|also", "add|throw|another|extra|additionally", "# more",
                                   "@ too|also|more .|?|,", "@ as well", "on top"}) ||
                  fitsAt(words, 0, "and #|a|an"),
          .replaces = holdsAny(words, {"instead of"}),
          .either = holdsAny(words, {"@ or @", "@ or #|a|an|some|my|your|for _ @"}),
          .each = holdsAny(words, {"each|both|apiece"}),
          .free = holdsAny(words, {"for free|nothing", "nothing in return", "a gift|present"}),
          .needs = holdsAny(words, {"need|lack|missing|short", "i _ want", "i would like"}) &&
                   !holdsAny(words, {"in return", "for it|that|them|those"}),
          .holds = holdsAny(words, {"i have|hold|got", "i only|also|still|now have|hold"}),
          .turns = holdsAny(words, {"other way", "opposite|reverse|reversed", "vice versa"}),
          .again = holdsAny(words, {"same again|deal|trade|thing|as|?", "^ again .|?",
                                    "do|try it|that|this again", "# more time", "once more"}),
          .firm = acceptsFirmly(words),
          .informs =
              holdsAny(words, {"@", "i|we _ sent|paid|gave|moved", "sending|sent", "^ i will|am"}),
          .idle = isIdle(words)};
}

Color colorOf(const Item& item) { return kColors.at(item.good); }

bool within(const Items& items, const ChipSet& chips) {
  return std::ranges::all_of(items, [&](const Item& item) {
    const int count = chips[colorOf(item)];
    return count > 0 && item.count.value_or(count) == count;
  });
}

// NOLINTEND(bugprone-suspicious-missing-comma)

}  // namespace

std::string_view name(Act act) {
  static constexpr std::array kNames{"other",   "greeting",  "thanks", "apology", "question",
                                     "promise", "accept",    "reject", "request", "offer",
                                     "doubt",   "complaint", "threat"};
  return kNames.at(static_cast<std::size_t>(act));
}

std::string_view name(Topic topic) {
  static constexpr std::array kNames{
      "none",      "needs",    "holdings", "goal",   "reason",   "intent",   "identity",
      "wellbeing", "delivery", "movement", "price",  "proposal", "discount", "instalments",
      "verdict",   "order",    "stay",     "pause",  "turn",     "rules",    "score",
      "clock",     "play",     "presence", "repeat", "check",    "farewell"};
  return kNames.at(static_cast<std::size_t>(topic));
}

bool Message::has(Act one) const { return std::ranges::find(acts, one) != acts.end(); }

void Message::set(Act one, bool holds) {
  std::erase(acts, one);
  if (holds) acts.insert(std::ranges::upper_bound(acts, one), one);
  act = acts.empty() ? Act::Other : acts.back();
}

Reader::Reader(const Palette& palette) {
  for (const Palette::Entry& color : palette.entries)
    goods_.push_back({color.name, lowerCase(std::string(1, color.letter))[0]});
}

Reader::Reader(const std::vector<std::string>& goods) {
  for (const std::string& good : goods) goods_.push_back({good, lowerCase(good)[0]});
}

Message Reader::read(std::string_view text) const {
  const Words words = wordsOf(text, goods_);
  const bool promise = promises(words);
  const bool reject = rejects(words);
  const bool question = asks(words);
  // "Got the red, thanks" and "I promise to send the red" name goods, and propose nothing.
  const auto proposed = [&](Sides sides) {
    const bool report = sides.past || holdsAny(words, {"got _ @ _ thanks", "thanks _ got"});
    if (report || (promise && sides.terms.get.empty())) sides.terms = {};
    return sides;
  };
  const Sides sides = sidesOf(words);
  const Terms terms = proposed(sides).terms;

  Message message{.give = sides.terms.give, .get = sides.terms.get, .rude = isRude(words)};
  message.set(Act::Greeting, holdsAny(words, {"hello", "good morning|afternoon|evening|luck"}));
  message.set(Act::Thanks, holdsAny(words, {"thanks|appreciate|appreciated"}) && !reject);
  message.set(Act::Apology, holdsAny(words, {"sorry", "my bad|mistake|fault", "forgive me"}));
  message.set(Act::Question, question);
  message.set(Act::Promise, promise);
  message.set(Act::Accept, !reject && accepts(words));
  message.set(Act::Reject, reject);
  message.set(Act::Request, terms.give.empty() && !terms.get.empty());
  message.set(Act::Offer, !terms.give.empty());
  message.set(Act::Doubt, doubts(words) && !holdsAny(words, {"i will not cheat|lie|betray"}));
  message.set(Act::Complaint, complains(words));
  message.set(Act::Threat, threatens(words));
  message.topic = topicOf(words, question, terms);
  message.cues =
      cuesOf(words, proposed(terms.twoSided() ? sides : sidesOf(withUnnamedGoods(words))));
  return message;
}

ChipSet chipsOf(const Items& items, int unsaid) {
  ChipSet chips;
  for (const Item& item : items) chips.set(colorOf(item), item.count.value_or(unsaid));
  return chips;
}

Items itemsOf(const ChipSet& chips) {
  Items items;
  for (std::size_t good = 0; good < kColors.size(); ++good)
    if (const int count = chips[kColors[good]]) items.push_back({good, count});
  return items;
}

std::optional<Offer> exactOffer(const Terms& terms) {
  const auto counted = [](const Items& items) {
    return !items.empty() &&
           std::ranges::all_of(items, [](const Item& item) { return item.count.has_value(); });
  };
  if (!counted(terms.give) || !counted(terms.get)) return std::nullopt;
  return Offer{chipsOf(terms.give), chipsOf(terms.get)};
}

std::optional<Offer> exactOffer(const Message& message) {
  if (message.unsure || !(message.has(Act::Offer) || message.has(Act::Accept))) return std::nullopt;
  return exactOffer(Terms{message.give, message.get});
}

bool agrees(const Message& message, const Offer& offer) {
  return within(message.give, offer.give) && within(message.get, offer.get);
}

}  // namespace trails::chat
